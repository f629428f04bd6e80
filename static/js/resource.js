// Something fetched for a subject, such as a brain. It is never given out for any other.

/**
 * Returns a function of `subject` and `version`, to call whenever the value is wanted: it is undefined until it comes.
 * A new version is fetched while the old one is still shown. Only one request is under way at a time.
 */
export function resource(load) {
  let held, busy;
  return (subject, version = null) => {
    const [key, fresh] = [JSON.stringify(subject), JSON.stringify([subject, version])];
    if (!busy && held?.fresh !== fresh) {
      busy = true;
      load(subject, version)
        .then((value) => (held = { key, fresh, value }))
        .finally(() => (busy = false));
    }
    return held && held.key === key ? held.value : undefined;
  };
}

/** As a version: it changes every so many milliseconds. */
export const every = (milliseconds) => Math.floor(performance.now() / milliseconds);
