/** Real specs nest about 10 levels deep. */
export const maxNesting = 50;
