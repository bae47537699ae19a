// Questions to posdb. A failure is one of two kinds, since only one is worth asking again.

/** posdb has answered, and said no. */
export class Refused extends Error {}

/** posdb has not answered, or has failed. */
export class Unanswered extends Error {}

export async function ask(path, query = {}) {
  let response;
  let answer;
  try {
    response = await fetch(`${path}?${new URLSearchParams(query)}`);
    answer = await response.json();
  } catch {
    throw new Unanswered("The server does not answer. Is posdb serve still running?");
  }
  if (response.status >= 500) throw new Unanswered(`The server failed: ${answer.error}.`);
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}
