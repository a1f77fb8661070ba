package roster_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/text"
)

// FuzzRead wants any file either refused, or read into something fit to publish.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.*")
	more, _ := filepath.Glob("testdata/*/*.*")
	for _, path := range append(paths, more...) {
		if contents, err := os.ReadFile(path); err == nil {
			f.Add(string(contents), "", false)
		}
	}
	for _, seed := range []string{
		"time,email,name,size,$T\n3/4/2026 9:00 pm,a@b.org,Ada,5,$A\n1 May 2026,a@b.org,Ada,6,$B\nTotal,,,,$B\n",
		"| name | entry |\n|-|-|\n| a\\|b | $A |\n\n| x |\n|-|\n",
		`{"standings":[{"name":"T","members":["a"],"entries":["$A"]}]}`,
		`{"data":{"rows":[{"a":{"b":[1]},"entry":[$A]},["x"],null]}}`,
		"sep=;\nid;gene;range\n1;" + ship + ";16\n",
		"> 1. Ada <a@b.org> - $a # hi\nTown 2 Town 1\n",
		"name  entry\nAda  $A\n", "\"a,1.500\"\n",
	} {
		f.Add(expand(seed), "", true)
		f.Add(expand(seed), "B-C,1", false)
	}
	f.Add(`<row r="2" hidden="1"><c r="B2" t="inlineStr"><is><t>A_x0064_a</t></is></c><c t="s"><v>0</v></c><c><v>33.333333333333336</v></c></row>`, "", false)
	players := open(f, throws.Kind(), "")
	towns, ships := open(f, blotto.Kind(), "riddler"), open(f, sunburn.Kind(), "")
	f.Fuzz(func(t *testing.T, contents, columns string, last bool) {
		options := roster.Options{Columns: columns}
		if last {
			options.Keep = roster.KeepLast
		}
		var input io.Reader = strings.NewReader(contents)
		if strings.HasPrefix(contents, "<row") { // changes to a whole workbook only break its checksums
			input = withSheet(t, "<worksheet><sheetData>"+contents+"</sheetData></worksheet>", 0)
		}
		file, err := roster.Load("file", input, options)
		if err != nil {
			return
		}
		file.NumberedColumns()
		file.Table("name", "entry")
		checkFit(t, file, towns)
		checkFit(t, file, ships)
		checkFit(t, file, players)
		checkPieces(t, file, towns, 1+len(contents)/3)
	})
}

func checkFit[E any](t *testing.T, file *roster.File, game games.Game[E]) {
	r, err := roster.Read(file, game)
	if err != nil {
		if strings.HasPrefix(err.Error(), "panic") {
			t.Fatal(err)
		}
		return
	}
	seen := map[string]bool{"": true}
	for _, e := range r.Entrants {
		if seen[e.Name] || e.Name != text.Plain(e.Name) || e.Line < 1 {
			t.Fatalf("entrant %q on line %d", e.Name, e.Line)
		}
		seen[e.Name] = true
	}
	if len(r.Entrants) == 0 || r.Layout != text.Plain(r.Layout) {
		t.Fatalf("%d entrants, layout %q", len(r.Entrants), r.Layout)
	}
}

// FuzzWriteCSV wants any name that has been read to read back the same.
func FuzzWriteCSV(f *testing.F) {
	for _, name := range []string{"Ada", "=1+1", "'=1", "-5", "# x", `a,"b";`, "name", "|-|"} {
		f.Add(name)
	}
	game := open(f, blotto.Kind(), "")
	f.Fuzz(func(t *testing.T, name string) {
		through := func(name string) string {
			var file bytes.Buffer
			if err := roster.WriteCSV(&file, []string{"name", "entry"}, [][]string{{name, first}, {"other one", second}}); err != nil {
				t.Fatal(err)
			}
			r, err := read(game, file.String(), roster.Options{Strict: true})
			if err != nil || len(r.Entrants) != 2 {
				t.Fatalf("%q: got %v, %v", name, r, err)
			}
			return r.Entrants[0].Name
		}
		if once := through(name); through(once) != once {
			t.Fatalf("%q reads back as %q", once, through(once))
		}
	})
}

func BenchmarkRead(b *testing.B) {
	game, _ := blotto.Kind().Open(games.RuleChoice{})
	for _, c := range []struct{ name, header, row string }{
		{"towns", "name," + towns + "\n", "Player %s,%s\n"},
		{"bare", "", "%.0s%s\n"},
		{"cell", "name,entry\n", "Player %s,\"%s\"\n"},
		{"typed", "", "Player %s: %s\n"},
		{"json", "", "{\"name\":\"Player %s\",\"entry\":\"%s\"}\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			const rows = 100_000
			rng := games.Seed(1).Rand()
			file := []byte(c.header)
			for i := range rows {
				file = fmt.Appendf(file, c.row, fmt.Sprint(i), game.Format(game.Random(&rng)))
			}
			contents := string(file)
			b.ReportAllocs()
			for b.Loop() {
				if r, err := read(game, contents, roster.Options{}); err != nil || len(r.Entrants) != rows {
					b.Fatal(err)
				}
			}
		})
	}
}
