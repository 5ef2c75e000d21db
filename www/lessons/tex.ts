/** The TeX of a lesson's everyday formulas, as MathML. It is all that the embed has room for: the full script has Temml. */

/** In Unicode's order, from α. */
const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );
const SYMBOLS = new Map(
  Array.from(
    "le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ cdot⋅ times× pm± infty∞ sum∑ prod∏ in∈ to→ mapsto↦ implies⟹ top⊤ partial∂ nabla∇ forall∀ dots… ldots… cdots⋯ langle⟨ rangle⟩ lVert‖ rVert‖ Vert‖ lvert| rvert| mid|".split(
      " ",
    ),
    (entry) => [entry.slice(0, -1), entry.slice(-1)],
  ),
);
const ACCENTS = new Map(Object.entries({ hat: "^", bar: "¯", vec: "→", tilde: "~" }));
const TOKEN = /\\(?:text\w*|mathrm|operatorname)\{[^{}]*\}|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S/gu;

function node(name: string, ...children: (Element | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", name);
  element.append(...children);
  if (name === "mo") element.setAttribute("stretchy", "false");
  return element;
}

export function plainMath(tex: string): Element {
  const tokens: string[] = tex.match(TOKEN) ?? [];

  function argument(): Element {
    // An argument without braces is one digit, as in \frac12.
    if (/^\d./.test(tokens[0])) tokens.splice(0, 1, tokens[0][0], tokens[0].slice(1));
    return atom();
  }

  function command(name: string): Element {
    const [words] = /(?<=\{).*(?=\})/.exec(name) ?? [];
    const letter = GREEK.indexOf(name.toLowerCase().replace(/^var/, ""));
    const [symbol, accent] = [name === "|" ? "‖" : SYMBOLS.get(name), ACCENTS.get(name)];
    if (words !== undefined) return node("mtext", words.replaceAll("\\", "").replaceAll(" ", "\u00a0"));
    if (letter >= 0) return node("mi", String.fromCharCode((/^[A-Z]/.test(name) ? 0x391 : 0x3b1) + letter));
    if (symbol) return node(/[‖∞⊤]/.test(symbol) ? "mi" : "mo", symbol);
    if (accent) return node("mover", argument(), node("mo", accent));
    if (name.endsWith("frac")) return node("mfrac", argument(), argument());
    if (name === "sqrt") return node("msqrt", argument());
    if (/^(math|bold|left|right|[bB]ig|displaystyle|!)/.test(name)) return node("mrow");
    return /^([,;: ]|q?quad)$/.test(name) ? node("mtext", "\u2009") : node("mi", name);
  }

  function atom(): Element {
    const token = tokens.shift() ?? "";
    if (token === "{") return row("mrow");
    if (token[0] === "\\") return command(token.slice(1));
    return node(/^\.?\d/.test(token) ? "mn" : /\p{L}/u.test(token) ? "mi" : "mo", token.replace("-", "−"));
  }

  function scripted(): Element {
    const [base, scripts]: [Element, Partial<Record<string, Element>>] = [atom(), {}];
    while (tokens[0] === "_" || tokens[0] === "^") scripts[tokens.shift() as string] = argument();
    const { _: under, "^": over } = scripts;
    if (under) return over ? node("msubsup", base, under, over) : node("msub", base, under);
    return over ? node("msup", base, over) : base;
  }

  function row(name: string): Element {
    const children: Element[] = [];
    while (tokens.length > 0 && tokens[0] !== "}") children.push(scripted());
    tokens.shift();
    return node(name, ...children);
  }

  return node("math", row("mrow"));
}
