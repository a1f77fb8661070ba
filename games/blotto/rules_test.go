package blotto

import (
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/limit"
)

// Callers discover these, so nothing else would notice if one went missing.
func TestContract(t *testing.T) {
	for _, size := range sizes() {
		t.Run(size.name, func(t *testing.T) {
			g, rng := open(t, size.rules), games.Seed(2).Rand()
			gametest.Test(t, g, variedField(t, g, 10, &rng)...)
		})
	}
}

func TestPlay(t *testing.T) {
	g := open(t, RiddlerRules())
	const tens = "10,10,10,10,10,10,10,10,10,10"
	for _, c := range []struct {
		a, b string
		want games.Outcome
	}{
		{"0,0,0,0,0,0,0,0,0,100", tens, games.Decide(10, 45)},
		{tens, tens, games.Decide(0, 0)},
		{"11,11,8,10,10,10,10,10,10,10", tens, games.Decide(3, 3)},
		{"0.1,0.09,1,0.10,0,0,0,0,0,5.00000000000000000001", "0.09,0.1,0.999,0.1,0,0,0,0,0,5", games.Decide(14, 2)},
	} {
		if got := g.Play(parse(t, g, c.a), parse(t, g, c.b), 0); got != c.want {
			t.Errorf("%s against %s: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestNewRefusesBadRules(t *testing.T) {
	for want, rules := range map[string]Rules{
		"soldiers must be from 0 to 1000000000, not -1": {Soldiers: -1, Values: upTo(2)},
		"not 1000000001": {Soldiers: limit.Soldiers + 1, Values: upTo(2)},
		"number of towns in values must be from 1":    {Soldiers: 5},
		"to 1000, not 1001":                           {Values: upTo(limit.Towns + 1)},
		"town 2 must be worth from 0":                 {Values: []int{1, -1}},
		"at least one town must be worth more than 0": {Values: []int{0, 0}},
	} {
		if _, err := New(rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResize(t *testing.T) {
	setting := open(t, DefaultRules()).Resize(13)
	resized, err := Kind().Open(games.RuleChoice{Set: "riddler", Settings: []games.Setting{setting}})
	if err != nil {
		t.Fatal(err)
	}
	if rules := resized.(*game).rules; !slices.Equal(rules.Values, upTo(13)) || !rules.Fractions {
		t.Errorf("got %+v", rules)
	}
}

func TestTrace(t *testing.T) {
	g := open(t, threeTowns(RiddlerRules()))
	section := g.Trace(parse(t, g, "50.5,20,29"), parse(t, g, "50,20,30"), 0)[0]
	want := [][]string{{"1", "1", "50.5", "50", "A"}, {"2", "2", "20", "20", "nobody"}, {"3", "3", "29", "30", "B"}}
	if !slices.EqualFunc(section.Rows, want, slices.Equal) || section.Notes[0] != "B wins by 3 to 1." {
		t.Errorf("got %v", section)
	}
}

func TestExampleFieldsAreValid(t *testing.T) {
	for name, want := range map[string]int{"blotto.csv": 30, "blotto-round-1.csv": 150, "blotto-round-2.csv": 150, "blotto-round-3.csv": 150} {
		if got := len(readField(t, open(t, DefaultRules()), filepath.Join("../../docs/examples", name))); got != want {
			t.Errorf("%s has %d valid entries, want %d", name, got, want)
		}
	}
}

func threeTowns(rules Rules) Rules {
	rules.Values = upTo(3)
	return rules
}

func TestParseAccepts(t *testing.T) {
	strict, riddler := open(t, threeTowns(DefaultRules())), open(t, threeTowns(RiddlerRules()))
	for _, line := range []string{
		"0,30,70", " 0, 30 ,70 ", "0,30,70,", "[0, 30, 70]", "(0 30 70)", `"{0;30;70}"`, "0\t30\u00a070", "0/30/70", "0 | 30 | 70",
		"0-30-70", "0 - 30 - 70", "0–30–70", "0，30，70", "-0,+30,070", "0.0,30.,70.000", "0e999999999999,3E1,700e-1", "0 300e-1 70",
	} {
		if got := strict.Format(parse(t, strict, line)); got != "0,30,70" {
			t.Errorf("%q reads as %s", line, got)
		}
	}
	for line, want := range map[string]string{
		"0,0,0":          "0,0,0",
		".5,1.50,1E-05":  "0.5,1.5,0.00001",
		"0.1-0.2-99.7":   "0.1,0.2,99.7",
		"16.1,48.2,35.7": "16.1,48.2,35.7", // over 100 in floating point
		"0,0.00000000000000000000001,99.99999999999999999999999": "0,0.00000000000000000000001,99.99999999999999999999999",
	} {
		if got := riddler.Format(parse(t, riddler, line)); got != want {
			t.Errorf("%q reads as %s, want %s", line, got, want)
		}
	}
}

func TestParseSaysWhy(t *testing.T) {
	strict, riddler := open(t, threeTowns(DefaultRules())), open(t, threeTowns(RiddlerRules()))
	for _, c := range []struct {
		game       *game
		line, want string
	}{
		{strict, " [] ", "the entry is empty; it needs 3 numbers"},
		{strict, "50,50", "has 2 numbers, but the rules have 3 towns"},
		{strict, "50,50,0,0", "has 4 numbers"},
		{strict, "GLMDS16", `"GLMDS16" is not a number; an entry is 3 numbers`},
		{strict, "50,,50", "town 2: the number is missing"},
		{strict, "O,50,50", `town 1: "O" is not a number`},
		{strict, "[0,50,50", `town 1: "[0" is not a number`},
		{strict, "NaN,50,50", "is not a number"},
		{strict, "0x10,34,50", "is not a number"},
		{strict, "1_0,40,50", "is not a number"},
		{strict, "50,7-43", `"7-43" is not a number`},
		{strict, "50,1/49", `"1/49" is not a number`},
		{strict, "50,-10,40", `town 2: "-10" is negative`},
		{strict, "50 -10 40", `town 2: "-10" is negative`},
		{strict, "50 −10 40", "is negative"},
		{strict, "50--10-40", `town 2: "-10" is negative`},
		{strict, "-50-10-40", `town 1: "-50" is negative`},
		{strict, "356,0,0", `town 1: "356" is more than the 100 soldiers`},
		{strict, "4294967396,0,0", "more than the 100 soldiers"},
		{strict, "18446744073709551716,0,0", "more than the 100 soldiers"},
		{strict, "1e999999999999,0,0", "more than the 100 soldiers"},
		{strict, "50,50,1", "adds up to 101, more than the 100 soldiers"},
		{strict, "50,49,0", "adds up to 99, not 100; the riddler rules allow"},
		{strict, "0.5,49.5,50", `town 1: "0.5" is not a whole number`},
		{riddler, "-0.5,50,50", "is negative"},
		{riddler, "50,50,1e-20", "adds up to 100.00000000000000000001, more than"},
		{riddler, "33.9,33.9,33.9", "adds up to 101.7, more than"},
		{riddler, "1e-999999999999,0,0", "decimal places"},
	} {
		if _, err := c.game.Parse(c.line); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.line, err, c.want)
		}
	}
}

// FuzzParse checks that whatever is accepted is legal, by other arithmetic, and reads back.
func FuzzParse(f *testing.F) {
	for _, line := range []string{"0,30,70", "[1e1 - 20 - .5]", "50 -10 40", "33.3/33.3/33.4", "'1;2;3;'", "1e-400,0,9e1"} {
		f.Add(line)
	}
	both := []*game{open(f, threeTowns(DefaultRules())), open(f, threeTowns(RiddlerRules()))}
	f.Fuzz(func(t *testing.T, line string) {
		for _, g := range both {
			entry, err := g.Parse(line)
			if err != nil {
				continue
			}
			canonical := g.Format(entry)
			if again := g.Format(parse(t, g, canonical)); again != canonical {
				t.Fatalf("%s reads back as %s", canonical, again)
			}
			spare := big.NewRat(100, 1)
			for word := range strings.SplitSeq(canonical, ",") {
				sent, ok := new(big.Rat).SetString(word)
				if !ok || sent.Sign() < 0 || !sent.IsInt() && !g.rules.Fractions {
					t.Fatalf("%q reads as %s", line, canonical)
				}
				spare.Sub(spare, sent)
			}
			if spare.Sign() < 0 || spare.Sign() > 0 && !g.rules.HoldBack {
				t.Fatalf("%q reads as %s, which leaves %v", line, canonical, spare)
			}
		}
	})
}
