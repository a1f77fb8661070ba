package hockey

import (
	"strings"
	"testing"

	"github.com/contender/contender/games/hockey/internal/teams"
)

const canonical = "9,9,9,9,9,9,9,9,9,4,1,1,1,1,1"

var spellings = map[string]string{
	nineNines: canonical,
	"[1, 1, 1, 1, 1, 4, 9, 9, 9, 9, 9, 9, 9, 9, 9]":         canonical,
	"9 9 9 9 9 | 9 9 9 9 4.0 | 1;1;1;1;1":                   canonical,
	"9-9-9-9-9-9-9-9-9-4-1-1-1-1-1":                         canonical,
	" Counter ":                                             "counter",
	"+3/−2":                                                 "counter",
	"Best Reply":                                            "best-reply",
	"mix 1: " + canonical + " + 2: " + nineNines:            canonical,
	"MIX(0.25: " + canonical + " + .75: " + sevenFour + ")": "mix 0.75: " + sevenFour + " + 0.25: " + nineNines,
}

var mistakes = map[string]string{
	"":                                "has 0 skills",
	canonical + ",1":                  "has 16 skills",
	"9,9,9,9,9,9,9,9,9,5,1,1,1,1,1":   "add up to 91",
	"12,6,9,9,9,9,9,9,9,4,1,1,1,1,1":  "player 1",
	"9,9,9,9,9,9,9,9,9,-4,1,1,1,1,1":  "player 10",
	"9,9,9,9,9,9,9,9,9,4.5,1,1,1,1,1": "player 10",
	"countre":                         "counter",
	"mix " + canonical:                "has no weight",
	"mix NaN: " + canonical:           "not a positive number",
	"mix Inf: " + canonical:           "too large",
	"mix 1: " + canonical + " + 1: 9": "team 2 of the mix",
}

func TestNotation(t *testing.T) {
	for typed, want := range spellings {
		if got := entry(t, typed).String(); got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
	for typed, want := range mistakes {
		if _, err := standard.Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", typed, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, cases := range []map[string]string{spellings, mistakes} {
		for typed := range cases {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		e, err := standard.Parse(typed)
		if err != nil {
			return
		}
		if again := entry(t, e.String()); again.String() != e.String() || teams.Total(e.team[:]) != standard.rules.Total {
			t.Errorf("%q reads as %v, and that as %v", typed, e, again)
		}
	})
}
