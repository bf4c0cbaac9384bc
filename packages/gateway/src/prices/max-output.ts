// The first match wins. Where the maker, the big clouds, Groq and OpenRouter differ, this has the lowest figure.
// Versions are listed, never guessed at: a newer model may allow less than the one before it.
const FAMILIES: [names: string, tokens: number][] = [
  [String.raw`gpt-3\.5-turbo|gpt-4-turbo(-preview)?|gpt-4-(0125|1106)-preview|gpt-4o-2024-05-13`, 4096],
  [String.raw`(chat)?gpt-4o|gpt-4o(-mini)?(-(audio|search)-preview)?|gpt-audio(-mini|-1\.5)?`, 16_384],
  [String.raw`gpt-5(\.[1-3])?-chat`, 16_384],
  [String.raw`gpt-4\.1(-mini|-nano)?|o1-preview`, 32_768],
  [String.raw`o1-mini`, 65_536],
  [String.raw`o1(-pro)?|o3(-mini|-pro|-deep-research)?|o4-mini(-deep-research)?|codex-mini`, 100_000],
  [String.raw`gpt-5(\.[1-5])?(-mini|-nano|-pro|-codex(-max|-mini)?)?`, 128_000],
  [String.raw`gpt-(5\.6|6|6\.[12])-(astra|luna|sol|terra)`, 128_000],
  [String.raw`gpt-oss-(safeguard-)?(20|120)b(-1:0)?`, 16_384],

  [String.raw`claude-opus-4[-.]1`, 32_000],
  [String.raw`claude-(haiku|sonnet|opus)-4[-.]5`, 64_000],
  [String.raw`claude-(sonnet-4[-.]6|opus-4[-.][6-8]|(sonnet|opus)-5([-.]5)?|haiku-5[-.]5)`, 128_000],
  [String.raw`claude-fable-5([-.][12])?`, 128_000],

  // Google lists 65,536, and some who resell it one less.
  [String.raw`gemini-((2\.5|3|3\.[15-8])-)?(pro|flash|flash-lite)(-preview(-customtools)?)?`, 65_535],
  [String.raw`gemini-4-(argon|carbon)`, 32_768],

  [String.raw`deepseek-(flash|v4-pro)`, 384_000],
  [String.raw`grok-4\.3`, 30_000],
  [String.raw`codestral`, 4096],
  [String.raw`qwen3-32b|qwen3\.8-27b`, 16_384],
  [String.raw`nova-(micro|lite|pro)`, 5120],
  [String.raw`nova-2-lite`, 65_535],
  [String.raw`llama3-[13]-(8|70)b-instruct`, 4096],
  [String.raw`llama4-(maverick|scout)-17b-instruct`, 8192],
];

// A path such as "anthropic/", then Bedrock's region and maker, such as "us.anthropic.".
const PREFIX = /^(.*\/)?([a-z-]+\.){0,2}/;
const SNAPSHOT = String.raw`(-latest|-\d{4}-\d\d-\d\d|[-@]\d{8}|-\d{4})?(-v1(:0)?)?`;

const LIMITS = FAMILIES.map(([names, tokens]) => ({
  pattern: new RegExp(`^(${names})${SNAPSHOT}$`),
  tokens,
}));

/** An output cap that the model is known to accept. Providers refuse a call whose cap is above their own. */
export function maxOutputOf(model: string): number | undefined {
  const name = model.toLowerCase().replace(PREFIX, "");
  return LIMITS.find(({ pattern }) => pattern.test(name))?.tokens;
}
