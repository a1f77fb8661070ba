package throws

import (
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

const redDevilsInFull = "open=8192-12288/quit=2/fight=adapt:4096.2.random.over.over/forgive=20/stay=on/last=beat/behind=10"

var spellings = map[string]string{
	redDevilsInFull:                                  "reddevils",
	" RedDevils ":                                    "reddevils",
	"reddevils behind=off, stay=off":                 "reddevils/stay=off/behind=off",
	"reddevils/forgive=0/last=16382":                 "reddevils/forgive=off/last=16382",
	"reddevils/quit=3":                               strings.Replace(redDevilsInFull, "quit=2", "quit=3", 1),
	"ALWAYS:007":                                     "always:7",
	"open=7-7/fight=same/quit=0":                     "always:7",
	"open=8192-12288;quit=never":                     "turn-taker",
	"turn-taker/last=same":                           "open=8192-12288/quit=never/last=same",
	"fight=copy.copy.copy.copy.copy/open=8192-16384": "copier",
}

func TestCanonicalNotation(t *testing.T) {
	g := open(t, DefaultRules())
	for typed, want := range spellings {
		if got := g.Format(g.entry(t, typed)); got != want {
			t.Errorf("%q is written %q, want %q", typed, got, want)
		}
	}
}

func TestNotationKeepsEveryGeneAndNeedsNoQuoting(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(1).Rand()
	for range 200 {
		e := g.redDevils()
		for range 20 {
			e = g.Mutate(e, &rng)
			if written := g.Format(e); g.entry(t, written) != e || text.Command(written) != written || strings.Contains(written, ",") {
				t.Fatalf("%+v is written %q", e, written)
			}
		}
	}
}

var mistakes = map[string]string{
	"":                           "the entry is empty",
	"redevils":                   `did you mean "reddevils"`,
	"9000":                       "did you mean always:9000",
	"always:0":                   `from 1 to 16384, not "0"`,
	"always:16385":               `from 1 to 16384, not "16385"`,
	"always:9,000":               `"000" is not a rule`,
	"reddevils greedy":           `"greedy" is not a rule`,
	"reddevils/forgiv=3":         `did you mean "forgive"`,
	"reddevils/last=off/last=1":  "last is given twice",
	"reddevils/last=adapt":       `last: unknown move "adapt"; did you mean "adapt:N"`,
	"reddevils/last=":            `last: a throw is a whole number`,
	"reddevils/stay=1":           "stay: give on or off",
	"reddevils/quit=off":         "quit: give never or a count",
	"reddevils/behind=-1":        "behind: give off or a whole number",
	"reddevils/fight=over.under": "one for each of the 5 cases",
	"open=9-3":                   "write 3-9",
	"quit=2":                     "there is no opening throw",
}

func TestMistakesAreExplained(t *testing.T) {
	g := open(t, DefaultRules())
	for typed, want := range mistakes {
		if _, err := g.Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", typed, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, examples := range []map[string]string{spellings, mistakes} {
		for typed := range examples {
			f.Add(typed)
		}
	}
	g := open(f, DefaultRules())
	f.Fuzz(func(t *testing.T, typed string) {
		e, err := g.Parse(typed)
		if err != nil {
			if text.Plain(err.Error()) != err.Error() {
				t.Fatalf("the error %q is not plain text", err)
			}
			return
		}
		if again := g.entry(t, g.Format(e)); again != e {
			t.Fatalf("%+v reads back as %+v", e, again)
		}
		for m := g.start(e, g.redDevils(), 1); !m.over(); {
			if m.step(); m.a.p != g.legal(m.a.p) {
				t.Fatalf("it throws %d", m.a.p)
			}
		}
	})
}
