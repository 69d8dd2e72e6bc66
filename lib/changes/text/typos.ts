import { isNumber, wordsOf } from "./words";

/** Real words that lie one slip of the hand from another real word. */
const REAL_WORDS = new Set(
  `form from trial trail tier tire file filed field filled fired fried casual causal unite untie united untied later
  latter contact contract county country count court sent spent scent sale scale stale state sate stated started
  stared staring starting stating paid plaid cost coast host hoist lost least last lest lead led load loan lean
  diary dairy angle angel quite quiet lose loose chose choose desert dessert diner dinner super supper planed planned
  planet plant plan plain plane pain rate irate ratio ration region reign sign sing signed singed signal single band
  brand bank blank back black block bock clock lock click chick beach breach branch bench batch bath match math
  debit debt depth deposit despot expect except exempt expert export exert exist exit event evert reserve reverse
  reserved reversed preserve conversion conversation conservation complement compliment principal principle
  stationary stationery personal personnel precede proceed perfect prefect through though thorough tough trough
  weight wight height eight week weak wait want waive wave wage stage stag store sore score shore short sort sport
  spot slot shot ship sip shop stop step steep seep sleep steam stream team term trem cash crash clash class cause
  clause case cease cart chart chat card cared change charge chance cancel channel discrete discreet pubic public
  manger manager ranger range median medial media medal metal mental model modal motel moral morale mortal ounce
  once pound pond round rounded founded funded fund found fond refund refined refunded resign resigned resent reset
  recent present preset posted ported poster potted price prince pride prize piece period sold solid split spit
  suite site suit total tonal trend tend tread thread threat treat traded tracked tacked trucked tricked
  blocked booked baked banked backed blacked billed bulled failed fixed faxed packed picked parked locked looked
  licked liked linked lined listed lifted lasted leased closed cloned created crated cheated selling sealing
  setting sitting seating shipping shopping shipped shopped shipper shopper better batter bitter latest largest
  insure ensure insurer inter intra interstate intrastate internet intranet simulated stimulated adapted adopted
  addition audition edition access assess aboard abroad board broad overage average coverage revenge revenue`.split(
    /\s+/,
  ),
);
const SHORT_SLIPS = new Set(["teh the", "hte the", "adn and", "nad and", "fro for", "fo of", "ot to", "a an"]);
const KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm";

/** True when two texts differ only in case, spacing, punctuation, a doubled word or typing slips. */
export function saysTheSame(before: string, after: string): boolean {
  const old = undoubled(wordsOf(before));
  const now = undoubled(wordsOf(after));
  if (runTogether(old) === runTogether(now)) return true;
  return old.length === now.length && old.every((word, index) => word === now[index] || isTypo(word, now[index] ?? ""));
}

function undoubled(words: readonly string[]): string[] {
  return words.filter((word, index) => word !== words[index - 1] || !/^(?:the|a|an|of|to|in|is|and|for)$/.test(word));
}

function runTogether(words: readonly string[]): string {
  return words.map((word) => (isNumber(word) ? ` ${word} ` : word)).join("");
}

/** One slip inside a word. A different first or last letter makes another word: `billed`, `filled`; `payer`, `payee`. */
export function isTypo(a: string, b: string): boolean {
  if (SHORT_SLIPS.has(`${a} ${b}`) || SHORT_SLIPS.has(`${b} ${a}`)) return true;
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (long.length < 4 || long.length - short.length > 1 || /\d/.test(a + b) || (isReal(a) && isReal(b))) return false;

  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (at === 0 || a === b) return false;
  if (short.length < long.length)
    return long.length > 4 && short.slice(at) === long.slice(at + 1) && isDropped(long, at);
  if (a[at] === b[at + 1] && a[at + 1] === b[at]) return a.slice(at + 2) === b.slice(at + 2);
  const inside = long.length > 5 && at < long.length - 1 && a.slice(at + 1) === b.slice(at + 1);
  return inside && areConfused(a.charAt(at), b.charAt(at));
}

function isReal(word: string): boolean {
  return [word, word.replace(/s$/, ""), word.replace(/(?:ed|ing)$/, "")].some((form) => REAL_WORDS.has(form));
}

/** At the end of a word these letters make another word: `order`, `orders`; `invoice`, `invoiced`. */
function isDropped(word: string, at: number): boolean {
  return at < word.length - 1 || word[at] === word[at - 1] || !/[sdrye]$/.test(word) || word.endsWith("ue");
}

function areConfused(a: string, b: string): boolean {
  const both = a + b;
  return /^(?:[aeiouy]{2}|[csz]{2})$/.test(both) || KEYBOARD.includes(both) || KEYBOARD.includes(b + a);
}
