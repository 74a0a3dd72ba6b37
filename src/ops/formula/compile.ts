import type { FieldType } from "../../engine/field.ts";
import { literal, quoted } from "../../engine/sql.ts";
import { Problem } from "../scope.ts";
import { called } from "./functions.ts";
import {
  asDate,
  asNumber,
  asTest,
  asText,
  choice,
  compared,
  finite,
  integer,
  isDate,
  isEmpty,
  numberType,
  real,
  type Term,
  test,
  text,
} from "./term.ts";
import type { Token } from "./tokens.ts";

/** Some terms repeat their parts, so deep nesting could otherwise grow without bound. */
const LONGEST_SQL = 100_000;

/** How tightly each sign binds. As in mathematics, -2 ^ 2 is -4; as in SQL, "not" covers a whole comparison. */
const LEVELS = [
  ["or"],
  ["and"],
  ["=", "!=", "<", "<=", ">", ">=", "in", "not", "between", "is empty", "is not empty"],
  ["||", "%of"],
  ["+", "-"],
  ["*", "/", "%"],
  ["^", "squared"],
];
const levelOf = (sign: string) => LEVELS.findIndex((signs) => signs.includes(sign));

export interface Compiled {
  type: FieldType;
  sql: string;
  /** The SQL of all that it divides by. */
  divisors: string[];
}

/** Parses tokens by precedence, and types each part. Only quoted names, quoted texts and numbers reach the SQL. */
class Compiler {
  readonly divisors: string[] = [];
  private at = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly formula: string,
  ) {}

  whole(): Term {
    const term = this.expression();
    return this.at < this.tokens.length ? this.fail("its end") : term;
  }

  private get sign(): string {
    const token = this.tokens[this.at];
    return token?.kind === "sign" ? token.value : "";
  }

  private take(sign: string): boolean {
    return this.sign === sign && ++this.at > 0;
  }

  private expect(sign: string): void {
    if (!this.take(sign)) this.fail(`"${sign}"`);
  }

  private fail(wanted: string): never {
    const rest = this.formula.slice(this.tokens[this.at]?.start ?? Infinity);
    throw new Problem(
      rest ? `The formula has "${rest}" where ${wanted} should be.` : `The formula ends before ${wanted}.`,
    );
  }

  private expression(least = 0): Term {
    let left = this.operand();
    for (let sign = this.sign; ; sign = this.sign) {
      if (left.sql.length > LONGEST_SQL) throw new Problem("The formula is too deeply nested. Calculate it in parts.");
      if (levelOf(sign) < least) return left;
      this.at++;
      left = this.infix(left, sign);
    }
  }

  private list(): Term[] {
    this.expect("(");
    if (this.take(")")) return [];
    const items = [this.expression()];
    while (this.take(",")) items.push(this.expression());
    this.expect(")");
    return items;
  }

  private operand(): Term {
    const token = this.tokens[this.at];
    if (!token || token.kind === "sign") return this.prefixed();
    this.at++;
    if (token.kind === "field") return { type: token.field.type, sql: quoted(token.field.name) };
    if (token.kind === "size") return real(`(${quoted(`$${token.size}`)} / ${token.unit.size})`);
    if (token.kind === "text") return { ...text(literal(token.value)), text: token.value };
    if (token.kind === "number") {
      const type = /^\d{1,18}$/.test(token.value) ? "BIGINT" : "DOUBLE";
      return (type === "BIGINT" ? integer : real)(`CAST(${literal(token.value)} AS ${type})`);
    }
    const args = this.list();
    return token.value === "if" && this.sign === "then" && args.length === 1
      ? this.branches(args[0]!)
      : called(token.value, args);
  }

  private prefixed(): Term {
    if (this.sign === "(") {
      const [only, ...more] = this.list();
      if (only && more.length === 0) return only;
      throw new Problem(
        "Brackets in the formula must hold one value. Write decimals with a point, and no thousands marks.",
      );
    }
    if (this.take("-")) return this.arithmetic(integer("0"), "-", this.expression(levelOf("^")));
    if (this.take("not")) return test(`NOT ${asTest(this.expression(levelOf("=")), '"not"')}`);
    if (this.take("true")) return test("true");
    if (this.take("false")) return test("false");
    if (this.take("null")) return { type: "null", sql: "NULL" };
    if (this.take("case")) this.expect("when");
    else if (!this.take("if")) this.fail("a value");
    return this.branches(this.expression());
  }

  /** What follows the first test of "if a then b else c", or of "case when a then b else c end". */
  private branches(first: Term): Term {
    const [tests, values] = [[first], [] as Term[]];
    for (;;) {
      this.expect("then");
      values.push(this.expression());
      if (!this.take("when")) break;
      tests.push(this.expression());
    }
    if (this.take("else")) values.push(this.expression());
    this.take("end");
    return choice(tests, values);
  }

  private infix(left: Term, sign: string): Term {
    const right = () => this.expression(levelOf(sign) + (sign === "^" ? 0 : 1));
    switch (sign) {
      case "and":
      case "or":
        return test(`${asTest(left, `"${sign}"`)} ${sign} ${asTest(right(), `"${sign}"`)}`);
      case "is empty":
        return isEmpty(left);
      case "is not empty":
        return test(`NOT ${isEmpty(left).sql}`);
      case "not":
        this.expect("in");
        return test(`NOT ${this.infix(left, "in").sql}`);
      case "in":
        return test(["false", ...this.list().map((item) => compared(left, "=", item).sql)].join(" OR "));
      case "between": {
        const low = compared(left, ">=", right());
        this.expect("and");
        return test(`${low.sql} AND ${compared(left, "<=", right()).sql}`);
      }
      case "||":
        return text(`(${asText(left)} || ${asText(right())})`);
      case "squared":
        return this.arithmetic(left, "^", integer("2"));
      case "%of":
        return this.arithmetic(this.arithmetic(left, "*", real("100e0")), "/", right());
      default:
        return levelOf(sign) === levelOf("=") ? compared(left, sign, right()) : this.arithmetic(left, sign, right());
    }
  }

  private arithmetic(left: Term, sign: string, right: Term): Term {
    const what = `"${sign}"`;
    if (sign === "+" && left.type === "text" && right.type === "text") return text(`(${left.sql} || ${right.sql})`);
    if ((sign === "+" || sign === "-") && isDate(left) && right.type === "integer")
      return { type: left.type, sql: `CAST(${left.sql} ${sign} to_days(${right.sql}) AS ${left.type})` };
    if (sign === "-" && (isDate(left) || isDate(right))) {
      const [end, start] = [asDate(left, what), asDate(right, what)];
      const days = `((epoch(${end.sql}) - epoch(${start.sql})) / 86400)`;
      return end.type === "date" && start.type === "date" ? integer(`CAST(${days} AS BIGINT)`) : real(days);
    }
    const [a, b] = [asNumber(left, what), asNumber(right, what)];
    if (sign === "^") return finite(`pow(${a}, ${b})`);
    if (sign !== "/" && sign !== "%") return { type: numberType([left, right]), sql: `(${a} ${sign} ${b})` };
    this.divisors.push(b);
    return { type: sign === "/" ? "real" : numberType([left, right]), sql: `(${a} ${sign} nullif(${b}, 0))` };
  }
}

export function compile(tokens: readonly Token[], formula: string): Compiled {
  const compiler = new Compiler(tokens, formula);
  const term = compiler.whole();
  if (term.type === "blob") throw new Problem("A formula cannot give binary data.");
  const { type, sql } = term.type === "real" ? finite(term.sql) : term;
  return { type: type === "null" ? "text" : type, sql, divisors: compiler.divisors };
}
