package program

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/contender/contender/internal/parallel"
)

func TestAFaultyFileIsRefusedWithItsLine(t *testing.T) {
	const command, entry = "command = ['x']\n", "[entry]\nkind = 'text'\n"
	for source, want := range map[string]string{
		entry:                                      "names its program at its top",
		command:                                    "needs a table [entry]",
		"command = 'python3 x.py'\n":               "line 1: command must be the program and each",
		"command = ['']\n":                         "line 1: command must be",
		"game = 'blotto'\n":                        "line 1: a game file has no key \"game\"",
		command + "certian = true\n":               `line 2: unknown key "certian"; did you mean "certain"`,
		command + "certain = 'yes'\n":              "line 2: certain must be true or false",
		command + "ranking = 'point'\n":            `line 2: ranking has an unknown value "point"`,
		command + "name = '../x'\n":                `line 2: "../x" cannot name a game`,
		command + "match_seconds = nan\n":          "line 2: match_seconds must be a number",
		command + "kind = 'text'\n":                "it goes under [entry]",
		command + entry + "certain = true\n":       "line 4: unknown key \"certain\" here; it goes at the top",
		command + entry + "length = 3\n":           `line 4: the kind "text" has no length`,
		command + entry + "examples = ['']\n":      "line 4: the example",
		command + "[[entry]]\n":                    "line 2: a game file's only table",
		command + "[entries]\n":                    `line 2: unknown table "entries"`,
		command + "[entry]\nkind = 'real'\n":       `line 3: unknown kind of entry "real"`,
		command + "[entry]\nkind = 'allocation'\n": "line 3: the kind \"allocation\" needs length and total",

		command + "name = '" + strings.Repeat("é", 41) + "'\n":            "cannot name a game",
		command + "match_seconds = 20\ntimeout_seconds = 10\n":            "line 3: timeout_seconds must be more",
		command + "entry = {kind='reals', length=2, min=1, max=0}\n":      "line 2: min must be below max",
		command + "entry = {kind='integers', length=2, min=0.5, max=2}\n": "must be whole numbers",
	} {
		if _, err := parse("g.toml", []byte(source), true); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

// Folders keep this text, and a run resumes only if it comes out the same.
func TestTheStoredTextIsFrozen(t *testing.T) {
	f, err := parse("a/g.toml", []byte("command = ['x']\ntimeout_seconds = 3\nentry = {max=1.50, kind='reals', length=2, min=-1e0}"), true)
	want := "name = \"g\"\nranking = \"record\"\ncertain = false\nseats_matter = false\nconstant_sum = false\nmatch_seconds = 0.001\n" +
		"[entry]\nkind = \"reals\"\nlength = 2\nmin = -1\nmax = 1.5"
	if err != nil || f.stored().Text != want {
		t.Errorf("got %v, %v", f, err)
	}
}

func FuzzFileReadsBackAsStored(f *testing.F) {
	f.Add("command = ['x']\nranking = 'net'\n[entry]\nkind = 'letters'\nlength = 3\nalphabet = 'a\\\"é'")
	f.Add("command = ['x']\nmatch_seconds = 1e-9\nentry = {kind='reals', length=2, min=-0.0, max=1e9}")
	f.Fuzz(func(t *testing.T, source string) {
		if file, err := parse("g.toml", []byte(source), true); err == nil {
			if again, err := parse("g.toml", []byte(file.stored().Text), false); err != nil || again.stored() != file.stored() {
				t.Errorf("%s does not read back: %v", file.stored().Text, err)
			}
		}
	})
}

func FuzzUsualAnswersReadAsAnyDo(f *testing.F) {
	for _, points := range []string{"3,1", " -0.5, 1e-3", "+1,2", ".5,1", "01,1", "1.,1", "0x1p2,1", "1_0,1", "NaN,1", "1e999,1", "1,2,3", "1"} {
		f.Add(`{"points": [` + points + "]}\r\n")
	}
	if _, ok := readUsualAnswer([]byte("{\"points\": [3, 0.5]}\n")); !ok {
		f.Error("Python's usual answer takes the slow path")
	}
	f.Fuzz(func(t *testing.T, line string) {
		if fast, ok := readUsualAnswer([]byte(line)); ok {
			if plain, err := readAnyAnswer([]byte(line)); err != nil || fast != plain {
				t.Errorf("%q reads as %v, and as %v, %v", line, fast, plain, err)
			}
		}
	})
}

func TestAnAnswerMayBeSpelledOtherwise(t *testing.T) {
	for _, line := range []string{"\ufeff{\"points\":[3,1]}", ` { "points" : [ 3.0 , 1 ] } `, `{"turns": 7, "error": null, "points": [3, 1]}`} {
		if points, err := readAnswer([]byte(line)); err != nil || points != [2]float64{3, 1} {
			t.Errorf("%s: got %v, %v", line, points, err)
		}
	}
}

func TestAFullMemoryStartsAgainAndStaysRight(t *testing.T) {
	m := newMemory(500)
	err := parallel.Do(t.Context(), 8, 200, func(job int) error {
		requests := make([]request, 20)
		for i := range requests {
			requests[i] = request{a: stringEntry(strings.Repeat("a", job%7)), b: stringEntry(strings.Repeat("a", (job+i)%11))}
		}
		points := func(r request) [2]float64 { return [2]float64{float64(len(r.a.notation)), float64(len(r.b.notation))} }
		err := m.ask(t.Context(), requests, func(_ context.Context, sent []request) error {
			for i, r := range sent {
				sent[i].points = points(r)
			}
			return nil
		})
		for _, r := range requests {
			if r.points != points(r) {
				return fmt.Errorf("%q against %q got %v", r.a, r.b, r.points)
			}
		}
		return err
	})
	if err != nil || len(m.pairs.answers) >= 7*11 {
		t.Errorf("%d pairs are kept: %v", len(m.pairs.answers), err)
	}
}
