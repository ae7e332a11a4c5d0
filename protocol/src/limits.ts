export const PROTOCOL_VERSION = 1;
/** One line on the wire, without its newline. */
export const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;
/** A line from a peer that has not yet proved the token. */
export const MAX_HELLO_BYTES = 16 * 1024;
export const MAX_OPERATIONS = 50_000;
export const MAX_PAGE = 1_000;
export const MAX_NAME_LENGTH = 200;
/** How many names a host offers with NOT_FOUND, for the relay to rank. */
export const MAX_CANDIDATES = 20_000;
/** How many finished keys a host remembers. */
export const REMEMBERED_KEYS = 10_000;
