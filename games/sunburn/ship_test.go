package sunburn

import (
	"os"
	"strings"
	"testing"
)

const exampleGene = "GLMDSSMGLSDSMLGMLSDS16"

func TestGeneBuildsShieldsFirst(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	if got, want := g.build(mustParse(t, g, exampleGene)).String(), "SSSSSSSSSSSSSSSSSSGLMDMGLDMLGMLD"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParseTakesGenesAsPeopleTypeThem(t *testing.T) {
	file, err := os.ReadFile("testdata/typed.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := mustOpen(t, DefaultRules())
	for _, typed := range append(strings.Split(strings.TrimSpace(string(file)), "\n"),
		`["GLMDSSMGLSDSMLGMLSDS", 16]`,
		"G,L,M,D,S,S,M,G,L,S,D,S,M,L,G,M,L,S,D,S,16",
		"GLMDS-SMGLS-DSMLG-MLSDS - 16",
		"\u00a0GLMDSSMGLSDSMLGMLSDS\t16.0 ",
		"GLMDSSMGLSDSMLGMLSDS (16)",
	) {
		if got := g.Format(mustParse(t, g, typed)); got != exampleGene {
			t.Errorf("%q reads as %s", typed, got)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	const slots = "GLMDSSMGLSDSMLGMLSDS"
	for typed, want := range map[string]string{
		" ":                            "empty",
		slots:                          "range is missing",
		slots + "0":                    `from 1 to 20, not "0"`,
		slots + "21":                   `from 1 to 20, not "21"`,
		slots + " -3":                  `from 1 to 20, not "-3"`,
		slots + "99999999999999999999": "from 1 to 20",
		slots + "16.5":                 "not a whole number",
		slots + "1 6":                  "not a whole number",
		slots + "S16":                  "21 letters, not 20",
		slots[1:] + "16":               "19 letters, not 20",
		"GLX" + slots[3:] + "16":       `letter 3 is "X"`,
		"GL\x1b" + slots[3:] + "16":    `letter 3 is "\x1b"`,
		"10,10,10":                     "no letters",
	} {
		if ship, err := g.Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want an error with %q", typed, ship, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{exampleGene, "(glmds smgls dsmlg mlsds, 16.0)", "-1", "S-"} {
		f.Add(seed)
	}
	g := mustOpen(f, DefaultRules())
	f.Fuzz(func(t *testing.T, typed string) {
		ship, err := g.Parse(typed)
		if err != nil {
			return
		}
		if again := mustParse(t, g, g.Format(ship)); again != ship {
			t.Errorf("%q reads as %v, and that as %v", typed, ship, again)
		}
		if fights := g.Play(ship, ship, 1).Matches(); fights != 1 {
			t.Errorf("%v played %v fights", ship, fights)
		}
	})
}
