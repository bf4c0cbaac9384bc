/** A mistake that the person at the shell can mend. It is printed as it is, with no stack. */
export class UserError extends Error {}
