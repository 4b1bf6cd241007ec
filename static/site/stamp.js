// Every request says which player its page was drawn for. Forms are given the stamp by the server.
export const stamp = document.documentElement.dataset.stamp;
export const OTHER_PLAYER = 409;

export const stamped = (address, as = stamp) => `${address}${address.includes("?") ? "&" : "?"}as=${as}`;
