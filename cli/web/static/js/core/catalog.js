/** The library's names and the server's limits, which come with the HTML. */

/**
 * @typedef {{course: string[], flag: string, links?: object, pieces?: object}} Course
 * @type {{states: Record<string, string>, attractions: string[], tickets: string[],
 *   courses: Record<string, Course>, pieces: string[], trackNote: string,
 *   fileBytes: number, photoBytes: number}}
 */
export const catalog = JSON.parse(document.body.dataset.catalog ?? "");
