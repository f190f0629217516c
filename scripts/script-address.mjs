// Stands in for import.meta.url in a script tag, which knows its address only while it first runs.
const address = typeof document === 'undefined' ? undefined : document.currentScript?.src;

export { address as 'import.meta.url' };
