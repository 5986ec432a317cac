/** A job cannot be done with the rig or the options that it was given. The message is for people. */
export class InputError extends Error {}
