package rulefile

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/contender/contender/games"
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

func TestAScriptHasOneTextHoweverItWasSaved(t *testing.T) {
	const want = "# é\nsoldiers = 9\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(want)
	for _, source := range []string{want, "\ufeff# é\r\nsoldiers = 9\r\n", "# é\rsoldiers = 9\r", utf16} {
		if choice, err := Read("r.STAR", strings.NewReader(source), blotto.Kind()); err != nil || choice.Script.Text != want {
			t.Errorf("%q: got %q, %v", source, choice.Script.Text, err)
		}
	}
}

func TestAScriptSurvivesJSON(t *testing.T) {
	choice, err := Read("r.star", strings.NewReader("# caf\xe9 <&>\r\n\nsoldiers = 9"), blotto.Kind())
	if err != nil {
		t.Fatal(err)
	}
	var back games.RuleChoice
	data, _ := json.Marshal(choice)
	if err := json.Unmarshal(data, &back); err != nil || back.Script != choice.Script {
		t.Errorf("%s reads back as %#v, %v", data, back, err)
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
