package script

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/script/compile"
)

var scripts = flag.Int("scripts", 400, "how many generated scripts to test")

func compiled(source string, parameters []Parameter, shape Shape) (*Program, error) {
	s, err := Load("twist.star", []byte(source))
	if err != nil {
		return nil, err
	}
	return s.Compile(parameters, shape)
}

func randomEntries(rng *games.Rand, shape Shape, n int) []Entry {
	entries := make([]Entry, n)
	for i := range entries {
		amounts := make([]float64, shape.Towns)
		for town, sent := range shape.random(rng).Whole {
			if amounts[town] = float64(sent); sent > 0 && rng.IntN(4) == 0 {
				amounts[town]--
				if shape.Fractions {
					amounts[town] += []float64{0.5, 0.01}[rng.IntN(2)]
				}
			}
		}
		entries[i] = entry(amounts...)
	}
	return entries
}

// agree holds every fast path to the interpreter's bits and errors. It returns
// how many calls of points gave a number, and how many of those were compiled.
func agree(t *testing.T, source string, p *Program, entries []Entry) (numbers, fast int) {
	t.Helper()
	show := func(x float64, err error) string { return fmt.Sprint(x, math.Signbit(x), err) }
	for _, me := range entries {
		why, wantErr := p.WhyIllegal(me)
		if got, err := p.Legal(me); got != (why == "" && wantErr == nil) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s\nlegal(%v) = %v, %v; want %q, %v", source, me, got, err, why, wantErr)
		}
	}
	if !p.HasPoints() {
		return 0, 0
	}
	field := p.Field(entries)
	for _, me := range entries[:2] {
		for i, them := range entries {
			mine, err := p.interpretPoints(me, them)
			if got := show(p.Points(me, them)); got != show(mine, err) {
				t.Fatalf("%s\npoints(%v; %v) = %s; want %s", source, me, them, got, show(mine, err))
			}
			if err == nil {
				if numbers++; p.fastPoints.call(p.shape, me, them) != compile.Unsettled {
					fast++
				}
			}
			theirs, theirErr := p.interpretPoints(them, me)
			var got [2][1]float64
			gotErr := field.Points(me, i, got[0][:], got[1][:])
			if err = cmp.Or(err, theirErr); fmt.Sprint(gotErr) != fmt.Sprint(err) || err == nil && show(got[0][0], nil)+show(got[1][0], nil) != show(mine, nil)+show(theirs, nil) {
				t.Fatalf("%s\n%v against %v in a field gives %v, %v; want %v, %v, %v", source, me, them, got, gotErr, mine, theirs, err)
			}
		}
	}
	return numbers, fast
}

// longLists matches what would make a list of a million items from a million soldiers, which is only slow.
var longLists = regexp.MustCompile(`list\(range|\] \* `)

func agreeOnGenerated(t *testing.T, seed games.Seed) (p *Program, numbers, fast int) {
	rng := seed.Rand()
	source := generate(&rng)
	shape := Shape{Towns: 3, Soldiers: []int{1, 6, 6, 10, 1_000_000}[rng.IntN(5)], Fractions: rng.IntN(4) == 0}
	if longLists.MatchString(source[len(helpers):]) {
		shape.Soldiers = min(shape.Soldiers, 10)
	}
	defer func() {
		if r := recover(); r != nil {
			t.Log(source)
			panic(r)
		}
	}()
	p, err := compiled(source, defaults, shape)
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	numbers, fast = agree(t, source, p, randomEntries(&rng, shape, 12))
	return p, numbers, fast
}

func TestFastPathsAgreeOnGeneratedScripts(t *testing.T) {
	var numbers, fast, tables int
	for seed := range *scripts {
		p, n, f := agreeOnGenerated(t, games.Seed(seed))
		if numbers, fast = numbers+n, fast+f; p.tabulated && f > 0 {
			tables++
		}
	}
	t.Logf("%d calls gave a number, %d of them compiled; %d tables", numbers, fast, tables)
	if numbers < 10**scripts || fast < numbers*9/10 || tables < *scripts/20 {
		t.Error("the scripts exercise the fast paths too little")
	}
}

func FuzzGeneratedScripts(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { agreeOnGenerated(t, games.Seed(seed)) })
}

func FuzzScript(f *testing.F) {
	for _, source := range realScripts(f) {
		f.Add(source.text)
	}
	f.Fuzz(func(t *testing.T, source string) {
		shape, rng := Shape{Towns: 3, Soldiers: 10}, games.Seed(1).Rand()
		p, err := compiled(source, defaults, shape)
		if err != nil {
			return
		}
		entries := randomEntries(&rng, shape, 2)
		if p.HasPoints() {
			if _, steps, _ := p.file.Call(p.points, entries[0].list(), entries[1].list()); steps > 100_000 {
				t.Skip("the fuzzer would take so many slow calls for a hang")
			}
		}
		agree(t, source, p, entries)
	})
}

type namedScript struct{ name, text string }

// realScripts returns the examples, and the twists in testdata, which are written in many styles.
func realScripts(t testing.TB) (all []namedScript) {
	paths, _ := filepath.Glob("../../../../docs/examples/*.star")
	for _, path := range append(paths, "testdata/twists.txt") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, ".star") {
			all = append(all, namedScript{filepath.Base(path), string(text)})
			continue
		}
		for _, twist := range strings.Split(string(text), "## ")[1:] {
			name, source, _ := strings.Cut(twist, "\n")
			all = append(all, namedScript{name, source})
		}
	}
	return all
}

var (
	tenTowns = []Parameter{Int("soldiers", 100), Ints("values", []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10})}
	usual    = Shape{Towns: 10, Soldiers: 100}
)

func TestRealScriptsAreFast(t *testing.T) {
	for _, s := range realScripts(t) {
		for _, shape := range []Shape{usual, {10, 100, true}} {
			p, err := compiled(s.text, tenTowns, shape)
			if err != nil {
				t.Fatal(s.name, err)
			}
			rng := games.Seed(1).Rand()
			entries := randomEntries(&rng, shape, 70)
			if numbers, fast := agree(t, s.text, p, entries[:15]); fast < numbers || p.Note() != "" {
				t.Errorf("%s, %v: %d of %d calls are compiled; %s", s.name, shape, fast, numbers, p.Note())
			}
			if want := strings.HasSuffix(s.name, "(table)") || s.name == "three-in-a-row.star"; want && !p.tabulated {
				t.Errorf("%s has no table", s.name)
			}
			if !p.HasPoints() {
				continue
			}
			// More than one block of lanes, from an odd place.
			mine, theirs := make([]float64, 67), make([]float64, 67)
			if err := p.Field(entries).Points(entries[0], 3, mine, theirs); err != nil {
				t.Fatal(s.name, err)
			}
			for i, them := range entries[3:] {
				a, _ := p.Points(entries[0], them)
				if b, _ := p.Points(them, entries[0]); a != mine[i] || b != theirs[i] {
					t.Fatalf("%s: opponent %d gives %v and %v; want %v and %v", s.name, i, mine[i], theirs[i], a, b)
				}
			}
		}
	}
}

func TestNoteNamesTheSlowLine(t *testing.T) {
	const slow = "len(str(me[0]))"
	for source, want := range map[string]string{
		inPoints("x = 1", "return "+slow):                                "line 3: this line cannot be compiled, so points",
		"def f(me):\n  return " + slow + "\n" + inPoints("return f(me)"): "line 2: ",
		"def legal(me):\n  return " + slow + " == 1":                     "line 2: this line cannot be compiled, so legal",
		inPoints("if me[0] == 100:", "  return "+slow, "return 1"):       "",
		inPoints("return 1 / me[0]"):                                     "",
	} {
		p, err := compiled(source, tenTowns, usual)
		if err != nil {
			t.Fatal(err)
		}
		isSlow := p.MatchNanoseconds()+p.LegalNanoseconds() > 500
		if note := p.Note(); !strings.Contains(note, want) || (note == "") != (want == "") || isSlow != (want != "") {
			t.Errorf("%s\nhas the note %q and costs %v ns; want %q", source, note, p.MatchNanoseconds(), want)
		}
	}
}

// BenchmarkPoints also compares each cost that the engine states with the time taken.
func BenchmarkPoints(b *testing.B) {
	for _, s := range realScripts(b) {
		p, err := compiled(s.text, tenTowns, usual)
		if err != nil {
			b.Fatal(err)
		}
		rng := games.Seed(1).Rand()
		entries := randomEntries(&rng, usual, 512)
		measure := func(path string, calls int, stated float64, call func(me Entry)) {
			b.Run(s.name+"/"+path, func(b *testing.B) {
				call(entries[0])
				for i := 0; b.Loop(); i++ {
					call(entries[i%len(entries)])
				}
				each := float64(b.Elapsed().Nanoseconds()) / float64(b.N*calls)
				b.ReportMetric(each, "ns/op")
				b.ReportMetric(each/stated, "x-stated")
			})
		}
		if p.HasLegal() {
			measure("legal", 1, p.LegalNanoseconds(), func(me Entry) { p.Legal(me) })
		}
		if p.HasPoints() {
			field, mine, theirs := p.Field(entries), make([]float64, len(entries)), make([]float64, len(entries))
			measure("match", len(entries), p.MatchNanoseconds(), func(me Entry) { field.Points(me, 0, mine, theirs) })
			_, steps, _ := p.file.Call(p.points, entries[0].list(), entries[1].list())
			measure("interpreter", 1, float64(interpreterCall+interpreterStep*steps), func(me Entry) { p.interpretPoints(me, entries[1]) })
		}
	}
}
