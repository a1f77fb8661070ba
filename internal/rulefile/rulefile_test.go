package rulefile

import (
	"strings"
	"testing"

	"github.com/contender/contender/games/blotto"
)

func TestReadsEveryKindOfValue(t *testing.T) {
	source := "\ufeff# a comment\r\nsoldiers = 1_000\r\nvalues = [\r\n 3, 4, # more\r\n 5 ]\r\nfractions = false\r\nrules = 'riddler'\r\ngame = \"Blotto\""
	choice, err := Read("r.toml", strings.NewReader(source), blotto.Kind())
	if want := "riddler, soldiers=1000, values=3,4,5, fractions=false"; err != nil || choice.String() != want {
		t.Errorf("got %v, %v; want %s", choice, err, want)
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nsoldier = 5\nvalues = [1]":   `did you mean "soldiers"?`,
		"values = [1]\nsoldiers = -5":   "soldiers",
		"soldiers = 5\nsoldiers = 6":    "already defined",
		"\nrules = 'ridler'":            `did you mean "riddler"?`,
		"\ngame = 'sunburn'":            "not blotto",
		"soldiers = 5\nvalues = 1, 2\n": "TOML",
	} {
		_, err := Read("r.toml", strings.NewReader(source), blotto.Kind())
		if err == nil || !strings.HasPrefix(err.Error(), "r.toml: line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want line 2 and %s", source, err, want)
		}
	}
}

func TestAnEmptyFileIsNotTheDefaultRules(t *testing.T) {
	for _, source := range []string{"", "# soldiers = 5\n"} {
		if _, err := Read("r.toml", strings.NewReader(source), blotto.Kind()); err == nil || !strings.Contains(err.Error(), "sets nothing") {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("rules = 'riddler'\nvalues = [1, 2]\nsoldiers = 9\n")
	f.Add("[a]\nb.c = {d = 1}\n")
	kind := blotto.Kind()
	f.Fuzz(func(t *testing.T, source string) {
		choice, err := Read("r.toml", strings.NewReader(source), kind)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "r.toml") {
				t.Errorf("the error has no place: %v", err)
			}
		} else if _, err := kind.Open(choice); err != nil {
			t.Errorf("accepted rules that do not open: %v", err)
		}
	})
}
