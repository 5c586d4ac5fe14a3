// jsdom has no media queries, and would get a phone's layout. The components
// look for them as they load, so this is imported first.
window.matchMedia = query =>
  Object.assign(new EventTarget(), {
    matches: query.includes('min-width'),
    media: query,
    onchange: null,
    addListener() {},
    removeListener() {},
  });

export {};
