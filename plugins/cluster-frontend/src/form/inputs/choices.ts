export interface Choice {
  id: string;
  label: string;
  description?: string;
}

export function plainChoices(ids: readonly string[]): Choice[] {
  return ids.map(id => ({ id, label: id }));
}

/** Puts chosen values that are not on the list before it, so that an input never hides or drops one. */
export function includingChosen(
  choices: readonly Choice[],
  chosen: readonly string[],
  mark: string,
): Choice[] {
  const unlisted = [...new Set(chosen)].filter(
    id => !choices.some(choice => choice.id === id),
  );
  return [
    ...unlisted.map(id => ({ id, label: mark ? `${id} (${mark})` : id })),
    ...choices,
  ];
}
