const changeIdOfNew =
  "id=$(git log -1 --format='%(trailers:key=Change-Id,valueonly)' $new)";

/** They stand in for a host's branch protection, and for Gerrit's `refs/for/`. */
export const hooks = {
  'pre-receive': `#!/bin/sh
refuse() { echo "$1" >&2; exit 1; }
while read -r old new ref; do
  case $ref in
    refs/for/*)
      ${changeIdOfNew}
      [ -n "$id" ] || refuse 'missing Change-Id in message footer'
      [ -z "$(git for-each-ref --points-at $new refs/changes)" ] || refuse 'no new changes' ;;
    *)
      case " $(git config standin.protected) " in
        *" \${ref#refs/heads/} "*) refuse "$ref is a protected branch" ;;
      esac ;;
  esac
done
`,
  'post-receive': `#!/bin/sh
while read -r old new ref; do
  case $ref in
    refs/for/*)
      ${changeIdOfNew}
      git update-ref "refs/changes/$id" $new
      git update-ref -d "$ref" ;;
  esac
done
`,
};
