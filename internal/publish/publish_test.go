package publish_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/text"
)

var names = []string{
	"=1+1", "<b>x", "a|b", "\x1b[31mred", "+1", "-5", "@me", "'=2", "007", "1e3", `"Q", ;`, "# hash", "// slash", "*em*", "_x0041_",
	"[a](http://b.example)", `back\`, "&lt;", "`c`", "Total", "name", "Points", "大輝", "---", "entry", "greedy",
}

// field has an entrant for each awkward name.
func field[E any](t *testing.T, kind games.Kind[E]) (games.Game[E], *roster.Roster[E]) {
	game, err := kind.Open(games.RuleChoice{})
	if err != nil {
		t.Fatal(err)
	}
	rng := games.Seed(1).Rand()
	r := &roster.Roster[E]{Rejected: []roster.Rejection{{Line: 99, Reason: "=<b>x | y"}}}
	for i, name := range names {
		r.Entrants = append(r.Entrants, roster.Entrant[E]{Name: text.Plain(name), Entry: game.Random(&rng), Line: i + 1, Size: 100 + 40*i})
	}
	return game, r
}

func run[E any](t *testing.T, game games.Game[E], r *roster.Roster[E], schedule tournament.Schedule) *publish.Results {
	t.Helper()
	result, err := tournament.Run(t.Context(), game, r, tournament.Options{Schedule: schedule, Seed: 4242, Repeats: 1, HeadToHead: 10})
	if err != nil {
		t.Fatal(err)
	}
	return publish.Tournament(result, "contender tournament again")
}

func write(t *testing.T, results *publish.Results, name string) (path string, contents []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if _, err := results.Write(path); err != nil {
		t.Fatal(err)
	}
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, contents
}

func byName[E any](game games.Game[E], r *roster.Roster[E]) map[string]string {
	entries := map[string]string{}
	for _, e := range r.Entrants {
		entries[e.Name] = game.Format(e.Entry)
	}
	return entries
}

func readsBack[E any](t *testing.T, kind games.Kind[E], schedules ...tournament.Schedule) {
	game, entered := field(t, kind)
	for _, schedule := range schedules {
		results := run(t, game, entered, schedule)
		for _, name := range []string{"r.csv", "r.json", "r.md", "r.XLSX"} {
			path, _ := write(t, results, name)
			file, err := roster.Open(path, roster.Options{Strict: true})
			if err != nil {
				t.Fatal(err)
			}
			back, err := roster.Read(file, game)
			if err != nil {
				t.Errorf("%s: %v", schedule, err)
				continue
			}
			if got, want := byName(game, back), byName(game, entered); !maps.Equal(got, want) || len(back.Notes) > 0 {
				t.Errorf("%s, %s: read back %q with notes %q, want %q", schedule, name, slices.Sorted(maps.Keys(got)), back.Notes, slices.Sorted(maps.Keys(want)))
			}
			if schedule == tournament.Team && (back.Entrants[0].Team == "" || back.Entrants[0].Team != back.Entrants[1].Team) {
				t.Errorf("%s: the first team reads back as %+v", name, back.Entrants[:2])
			}
		}
	}
}

func TestResultsReadBackAsFields(t *testing.T) {
	readsBack(t, blotto.Kind(), tournament.RoundRobin, tournament.Complete, tournament.Team, tournament.League)
	readsBack(t, throws.Kind(), tournament.RoundRobin)
}

func TestEveryFormatIsRepeatableAndHarmless(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	for _, name := range []string{"r.csv", "r.json", "r.md", "r.txt", "r.html", "r.xlsx"} {
		_, contents := write(t, run(t, game, entered, tournament.RoundRobin), name)
		if _, again := write(t, run(t, game, entered, tournament.RoundRobin), name); !bytes.Equal(contents, again) {
			t.Errorf("%s differs between runs", name)
		}
		if name == "r.xlsx" {
			continue
		}
		for _, want := range []string{"4242", "tournament", "rules"} {
			if !bytes.Contains(contents, []byte(want)) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		if bytes.Contains(contents, []byte("\x1b")) || (name == "r.md" || name == "r.html") && bytes.Contains(contents, []byte("<b>x")) {
			t.Errorf("%s has live markup", name)
		}
	}
}

func TestCSVHasNoFormulas(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	_, contents := write(t, run(t, game, entered, tournament.RoundRobin), "r.csv")
	rows, err := csv.NewReader(bytes.NewReader(contents)).ReadAll()
	if err != nil || len(rows) != len(names)+1 {
		t.Fatalf("got %d rows, %v", len(rows), err)
	}
	for _, row := range rows {
		if name := row[1]; strings.ContainsAny(name[:1], "=+-@") && name != "-5" {
			t.Errorf("%q would be run", name)
		}
	}
}

func TestWorkbook(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	path, _ := write(t, run(t, game, entered, tournament.RoundRobin), "r.xlsx")
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	if got := fmt.Sprint(book.GetSheetList()); got != "[Standings Head-to-head Rejected rows Settings]" {
		t.Errorf("sheets: %s", got)
	}
	for row := 2; row < len(names)+2; row++ {
		formula, _ := book.GetCellFormula("Standings", fmt.Sprint("B", row))
		name, _ := book.GetCellType("Standings", fmt.Sprint("B", row))
		wins, _ := book.GetCellType("Standings", fmt.Sprint("D", row))
		if formula != "" || name != excelize.CellTypeInlineString || wins == excelize.CellTypeInlineString {
			t.Errorf("row %d has formula %q, and types %d and %d", row, formula, name, wins)
		}
	}
	if seed, _ := book.GetCellValue("Settings", "B4"); seed != "4242" {
		t.Errorf("seed: %q", seed)
	}
}

func TestCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"in.csv", "plain", "old/x", "run/report.html", "linked/x"} {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if os.Symlink("in.csv", "soft.csv") != nil || os.Link("in.csv", "linked/standings.csv") != nil {
		t.Skip("this file system has no links")
	}
	game, entered := field(t, blotto.Kind())
	if _, err := run(t, game, entered, tournament.RoundRobin).Write("old"); err != nil {
		t.Fatal(err)
	}
	if _, err := run(t, game, entered, tournament.RoundRobin).Write("edited"); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("edited/standings.md", []byte("my notes"), 0o666); err != nil {
		t.Fatal(err)
	}
	input, _ := os.Stat("in.csv")
	for out, want := range map[string]string{
		"in.csv": "is an input", "./old/../in.csv": "is an input", "soft.csv": "is an input", "linked": "is an input",
		"missing/../in.csv": "is an input",
		"plain":             "is a file", "plain/x.csv": "is a file", "run": "already holds report.html",
		"edited": "already holds standings.md",
		"old":    "", "new/deep": "", "new/x.md": "", "chart.png": "",
	} {
		err := publish.Check(out, input)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", out, err, want)
		}
	}
	if left, _ := filepath.Glob(".*.partial"); len(left) > 0 {
		t.Errorf("the check left %v", left)
	}
}

func TestResultsOfAnyKindAndSizeAreWrittenOver(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	dir := t.TempDir()
	for _, results := range []*publish.Results{
		run(t, game, entered, tournament.League),
		publish.Ratings("", tournament.Ratings{{Place: 1, Name: "Zoë"}}, nil, "contender rate battles.csv", map[string]tournament.Ratings{"ratings": {{Place: 1}}}),
		publish.Tournament(&tournament.Result{Game: "blotto", Standings: []tournament.Standing{{Place: 1, Name: "Ada"}},
			Rejected: slices.Repeat([]roster.Rejection{{Line: 1, Reason: strings.Repeat("x", 1000)}}, 1100)}, "contender tournament blotto a.csv"),
		run(t, game, entered, tournament.RoundRobin),
	} {
		if _, err := results.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPageShowsTheScoreBesideTheName(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	results := run(t, game, entered, tournament.Complete)
	_, page := write(t, results, "report.html")
	var places []int
	for _, heading := range []string{"name", "score", "wins", "entry"} {
		places = append(places, bytes.Index(page, []byte(">"+heading+"</th>")))
	}
	if places[0] < 0 || !slices.IsSorted(places) {
		t.Errorf("name, score, wins and entry are at %v", places)
	}
	if _, table := write(t, results, "standings.csv"); !bytes.HasPrefix(table, []byte("\ufeffplace,name,entry,wins")) {
		t.Errorf("the page changed the other formats: %.40s", table)
	}
}

func TestCSVHasAByteOrderMarkOnlyIfItNeedsOne(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	entered.Entrants = entered.Entrants[:4]
	for name, want := range map[string]bool{"Zoe": false, "Zoë": true, "大輝": true} {
		entered.Entrants[2].Name = name
		if _, table := write(t, run(t, game, entered, tournament.RoundRobin), "r.csv"); bytes.HasPrefix(table, []byte("\ufeffplace,")) != want {
			t.Errorf("with %s, the file begins %.9q", name, table)
		}
	}
}

func TestWorkbookCellReadsBackWholeOrIsRefused(t *testing.T) {
	game, entered := field(t, blotto.Kind())
	entered.Entrants = entered.Entrants[:2]
	for name, fits := range map[string]bool{
		strings.Repeat("é", 32_767): true, strings.Repeat("x", 32_768): false, strings.Repeat("🎲", 16_384): false, // Excel counts in UTF-16
	} {
		entered.Entrants[0].Name = name
		dir := t.TempDir()
		paths, err := run(t, game, entered, tournament.RoundRobin).Write(dir)
		if !fits {
			if err == nil || !strings.Contains(err.Error(), "holds 32767 characters") || len(paths) != 5 || slices.Contains(paths, filepath.Join(dir, "standings.xlsx")) {
				t.Errorf("%d bytes: wrote %v, with %v", len(name), paths, err)
			}
			continue
		}
		book, err := excelize.OpenFile(filepath.Join(dir, "standings.xlsx"))
		if err != nil {
			t.Fatal(err)
		}
		defer book.Close()
		if columns, _ := book.GetCols("Standings"); !slices.Contains(columns[1], name) {
			t.Error("the longest name that fits was cut")
		}
	}
}

func TestOnlyFormatsThatShowBattlesNeedThem(t *testing.T) {
	for out, want := range map[string]bool{"": false, "r.csv": false, "r.md": false, "r.html": false, "r.png": false, "r.json": true, "r.xlsx": true, "folder": true} {
		if battles := publish.NeedsOf(out).Battles; battles != want {
			t.Errorf("%q needs battles: %v", out, battles)
		}
	}
}
