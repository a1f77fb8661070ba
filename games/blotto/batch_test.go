package blotto

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
)

// A size is a set of rules, with the width of lane that a field of five entries needs under them.
type size struct {
	name  string
	rules Rules
	bits  uint
}

func sizes() []size {
	return []size{
		{"default", DefaultRules(), 8},
		{"riddler", RiddlerRules(), 8},
		{"one town", Rules{Soldiers: 7, Values: []int{3}}, 8},
		{"no soldiers", Rules{Values: upTo(3)}, 8},
		{"one soldier", Rules{Soldiers: 1, Values: upTo(4)}, 8},
		{"13 towns", Rules{Soldiers: 100, Values: upTo(13)}, 8},
		{"fullest byte", Rules{Soldiers: 126, Values: []int{0, 1, 63, 63}}, 8},
		{"common factor", Rules{Soldiers: 20, Values: []int{1000, 2000, 3000}}, 8},
		{"127 soldiers", Rules{Soldiers: 127, Values: upTo(2)}, 16},
		{"128 points", Rules{Soldiers: 9, Values: []int{1, 63, 64}, HoldBack: true}, 16},
		{"1000 soldiers", Rules{Soldiers: 1000, Values: upTo(10), HoldBack: true, Fractions: true}, 8},
		{"wins", Rules{Soldiers: 30, Values: []int{1, 1, 2, 2, 60}, Ranking: "wins"}, 8},
		{"wins with fractions", Rules{Soldiers: 9, Values: upTo(4), Fractions: true, Ranking: "wins"}, 8},
		{"points", Rules{Soldiers: 30, Values: []int{2, 126, 126}, Ranking: "points"}, 8},
		{"split points", Rules{Soldiers: 200, Values: upTo(16), Fractions: true, Ranking: "points", Ties: "split"}, 16},
		{"large net", Rules{Soldiers: 30, Values: []int{1, 40_000, 40_001}, HoldBack: true, Ranking: "net"}, 32},
		{"huge points", Rules{Soldiers: 30, Values: []int{1 << 30, 1, 1<<30 + 1}, Ranking: "points"}, 64},
		{"40 towns", Rules{Soldiers: 100, Values: upTo(40)}, 16},
		{"most soldiers", Rules{Soldiers: limit.Soldiers, Values: upTo(5)}, 32},
		{"most soldiers, with fractions", Rules{Soldiers: limit.Soldiers, Values: upTo(5), Fractions: true}, 8},
		{"large values", Rules{Soldiers: 30, Values: []int{1, 40_000, 40_001, 7}}, 32},
		{"huge values", Rules{Soldiers: 30, Values: []int{1 << 30, 1, 1<<30 + 1, 1 << 30}}, 64},
	}
}

func upTo(n int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = i + 1
	}
	return values
}

func open(tb testing.TB, rules Rules) *game {
	tb.Helper()
	g, err := New(rules)
	if err != nil {
		tb.Fatal(err)
	}
	return g.(*game)
}

func parse(tb testing.TB, g *game, line string) Entry {
	tb.Helper()
	entry, err := g.Parse(line)
	if err != nil {
		tb.Fatalf("Parse(%q): %v", line, err)
	}
	return entry
}

func genomes(g *game, n int, rng *games.Rand) []Entry {
	entries := make([]Entry, n)
	for i := range entries {
		entries[i] = g.Random(rng)
	}
	return entries
}

// variedField returns entries of every kind that the rules allow, some with everything in one town.
func variedField(tb testing.TB, g *game, n int, rng *games.Rand) []Entry {
	field := genomes(g, n, rng)
	for i, entry := range field {
		words := strings.Split(g.Format(entry), ",")
		from, to := rng.IntN(g.towns()), rng.IntN(g.towns())
		switch kind := rng.IntN(10); {
		case kind == 0:
			words = slices.Repeat([]string{"0"}, g.towns())
			words[to] = fmt.Sprint(g.rules.Soldiers)
		case kind == 1 && g.rules.HoldBack:
			words[from] = "0"
		case kind == 2 && g.rules.Fractions && from != to && entry.soldiers[from] > 0:
			part := 1 + rng.IntN(99)
			words[from] = fmt.Sprintf("%d.%02d", entry.soldiers[from]-1, part)
			words[to] = fmt.Sprintf("%d.%02d", entry.soldiers[to], 100-part)
		}
		field[i] = parse(tb, g, strings.Join(words, ","))
	}
	return field
}

// batched returns as much of an outcome as a batch gives.
func (g *game) batched(o games.Outcome) games.Outcome {
	if !g.countsPoints() {
		o.Points = [2]float64{}
	}
	return o
}

// checkBatch plays rows by the batch, on each path that this CPU has, and one match at a time.
func checkBatch(t *testing.T, g *game, field []Entry, rows []games.Row[Entry]) {
	t.Helper()
	const repeats = 3
	want, wantTheirs := slices.Clone(rows), make([]games.Outcome, len(field))
	games.PlainBatch(g, field).Play(want, repeats, wantTheirs)
	b := g.newBatch(field)
	for _, b.SIMD = range []bool{false, kernel.HasSIMD} {
		for _, theirs := range [][]games.Outcome{nil, make([]games.Outcome, len(field))} {
			got := slices.Clone(rows)
			b.Play(got, repeats, theirs)
			for i := range got {
				if got[i].Total != g.batched(want[i].Total) {
					t.Fatalf("SIMD %t: row %d has %v, want %v", b.SIMD, i, got[i].Total, want[i].Total)
				}
			}
			for j := range theirs {
				if theirs[j] != g.batched(wantTheirs[j]) {
					t.Fatalf("SIMD %t: opponent %d has %v, want %v", b.SIMD, j, theirs[j], wantTheirs[j])
				}
			}
		}
	}
}

func TestBatchAgreesWithPlay(t *testing.T) {
	for _, size := range sizes() {
		t.Run(size.name, func(t *testing.T) {
			g, rng := open(t, size.rules), games.Seed(1).Rand()
			if bits := g.newBatch(genomes(g, 5, &rng)).Bits; bits != size.bits {
				t.Errorf("lanes have %d bits, want %d", bits, size.bits)
			}
			for _, n := range []int{0, 1, 127, 128, 129, 4200} {
				field := variedField(t, g, n, &rng)
				var rows []games.Row[Entry]
				for _, entry := range append(variedField(t, g, 12, &rng), field[:min(n, 12)]...) {
					from, to := rng.IntN(n+1), rng.IntN(n+1)
					rows = append(rows, games.Row[Entry]{Entry: entry, From: from, To: to})
				}
				rows[0].From, rows[0].To = 0, n
				checkBatch(t, g, field, rows)
			}
		})
	}
}

func TestTableAgreesWithPlay(t *testing.T) {
	for _, size := range append(sizes(), size{"32 towns", Rules{Soldiers: 126, Values: slices.Repeat([]int{3, 4}, 16)}, 8}) {
		g, rng := open(t, size.rules), games.Seed(2).Rand()
		field := variedField(t, g, 450, &rng)
		if b := g.newBatch(field); b.Bits > 8 || b.orders != nil {
			continue
		}
		var rows []games.Row[Entry]
		for _, entry := range variedField(t, g, 300, &rng) {
			rows = append(rows, games.Row[Entry]{Entry: entry, From: rng.IntN(129), To: 384 + rng.IntN(67)})
		}
		if from, to := g.newBatch(field).playByTable(0, len(field), slices.Clone(rows), 1, nil); from != 128 || to != 384 {
			t.Errorf("%s: the table played opponents %d to %d, want 128 to 384", size.name, from, to)
		}
		checkBatch(t, g, field, rows)
	}
}

func TestTablesPlayABlockAgainstItself(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(3).Rand()
	field := variedField(t, g, 900, &rng)
	rows := make([]games.Row[Entry], len(field))
	for i, entry := range field {
		rows[i] = games.Row[Entry]{Entry: entry, From: i + 1, To: len(field)}
	}
	checkBatch(t, g, field, rows)
}

func TestBatchCountsDoNotOverflow(t *testing.T) {
	g := open(t, Rules{Soldiers: 100, Values: []int{0, 1, 126}, Ranking: "points"})
	strong, weak := parse(t, g, "0,50,50"), parse(t, g, "100,0,0")
	for _, pair := range [][2]Entry{{strong, weak}, {weak, strong}} {
		row := []games.Row[Entry]{{Entry: pair[0], To: 9}}
		checkBatch(t, g, slices.Repeat(pair[1:], 9), slices.Repeat(row, 1000))
		row[0].To = 128
		checkBatch(t, open(t, Rules{Soldiers: 100, Values: g.rules.Values}), slices.Repeat(pair[1:], 128), slices.Repeat(row, 1000))
		row[0].To = 70_000
		checkBatch(t, g, slices.Repeat(pair[1:], 70_000), row)
	}
}

func TestTableCountsDoNotOverflow(t *testing.T) {
	const n = 1 << 16
	g := open(t, Rules{Soldiers: 1, Values: upTo(2)})
	rows := slices.Repeat([]games.Row[Entry]{{Entry: parse(t, g, "0,1"), To: 128}}, n)
	theirs := make([]games.Outcome, 128)
	g.newBatch(slices.Repeat([]Entry{parse(t, g, "1,0")}, 128)).Play(rows, 1, theirs)
	if want := slices.Repeat([]games.Outcome{{Losses: n}}, 128); !slices.Equal(theirs, want) {
		t.Errorf("the opponents have %v, want %d losses each", theirs[:2], n)
	}
}

// BenchmarkBatch scores entries against a field by the fastest kernel, and
// reports its speed over the plain Go kernel's and over one match at a time.
func BenchmarkBatch(b *testing.B) {
	for _, size := range sizes() {
		if len(size.rules.Values) < 4 || size.rules.Soldiers < 30 {
			continue
		}
		b.Run(size.name, func(b *testing.B) {
			g, rng := open(b, size.rules), games.Seed(1).Rand()
			field := variedField(b, g, 4096, &rng)
			rows := make([]games.Row[Entry], 256)
			for i := range rows {
				rows[i] = games.Row[Entry]{Entry: field[i], To: len(field)}
			}
			fast, plain := g.newBatch(field), g.newBatch(field)
			plain.SIMD = false
			rate := func(batch games.Batch[Entry], rows []games.Row[Entry], best *float64) {
				start := time.Now()
				batch.Play(rows, 1, nil)
				*best = max(*best, float64(len(rows)*len(field))/time.Since(start).Seconds())
			}
			var fastRate, plainRate, playRate float64
			for b.Loop() {
				rate(fast, rows, &fastRate)
				rate(plain, rows, &plainRate)
				rate(games.PlainBatch(g, field), rows[:2], &playRate)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(fastRate/1e9, "Gmatches/s")
			b.ReportMetric(fastRate/plainRate, "x-plain-kernel")
			b.ReportMetric(fastRate/playRate, "x-Play")
		})
	}
}

// BenchmarkRoundRobin counts n(n-1) matches, on one worker.
func BenchmarkRoundRobin(b *testing.B) {
	for _, n := range []int{200, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g, rng := open(b, DefaultRules()), games.Seed(1).Rand()
			entries := genomes(g, n, &rng)
			for b.Loop() {
				if _, err := arena.RoundRobin(b.Context(), games.CapabilitiesOf(g), entries, arena.Options{Workers: 1}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)*float64(n)*float64(n-1)/b.Elapsed().Seconds()/1e9, "Gmatches/s")
		})
	}
}

func BenchmarkPrepare(b *testing.B) {
	g, rng := open(b, DefaultRules()), games.Seed(1).Rand()
	entries := genomes(g, 10_000, &rng)
	for b.Loop() {
		g.Batch(entries)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(entries)), "ns/entry")
}

var _ arena.Counter = (*batch)(nil)

// Fewer workers get larger blocks, but not where points are so many that their sums are rounded.
func TestRoundRobinIsTheSameOnAnyWorkers(t *testing.T) {
	huge := Rules{Soldiers: 100, Values: upTo(10), Ranking: "points"}
	for town := range huge.Values {
		huge.Values[town] *= 99_999_999_977
	}
	for _, rules := range []Rules{DefaultRules(), huge} {
		g, rng := open(t, rules), games.Seed(4).Rand()
		field := variedField(t, g, 9000, &rng)
		totals := func(workers int) []games.Outcome {
			totals, err := arena.RoundRobin(t.Context(), games.CapabilitiesOf(g), field, arena.Options{Workers: workers})
			if err != nil {
				t.Fatal(err)
			}
			return totals
		}
		if !slices.Equal(totals(1), totals(16)) {
			t.Errorf("by %s, 1 and 16 workers give different totals", g.ranking)
		}
	}
}
