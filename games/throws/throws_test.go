package throws

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
)

// oddRules reach the edges: tiny ranges, one throw, an odd highest throw, and the largest numbers.
var oddRules = []Rules{{2, 2, 1}, {3, 2, 9}, {5, 7, 12}, {101, 3, 31}, {100_000_000, 100_000_000, 40}}

func open(t testing.TB, rules Rules) *game {
	t.Helper()
	g, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

func (g *game) entry(t testing.TB, notation string) Entry {
	t.Helper()
	e, err := g.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// stepThrough is Play's plain twin.
func (g *game) stepThrough(a, b Entry, seed games.Seed) games.Outcome {
	m := g.start(a, b, seed)
	for !m.over() {
		m.step()
	}
	return m.outcome()
}

// throwsOf returns the first player's throws in a match, as its trace tells them.
func (g *game) throwsOf(t *testing.T, a, b string, seed games.Seed) []int {
	t.Helper()
	var throws []int
	for _, row := range g.Trace(g.entry(t, a), g.entry(t, b), seed)[0].Rows {
		throw, _ := strconv.Atoi(row[1])
		throws = append(throws, throw)
	}
	return throws
}

func TestContract(t *testing.T) {
	for _, rules := range append(oddRules, DefaultRules()) {
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			g := open(t, rules)
			entries := []Entry{always(1), always(rules.Highest)}
			for _, player := range g.builtIns() {
				entries = append(entries, player.entry)
			}
			gametest.Test(t, g, entries...)
		})
	}
}

func TestRulesOutOfRangeAreRefused(t *testing.T) {
	for _, rules := range []Rules{{}, {1, 2, 100}, {16384, 1, 100}, {16384, 2, 0}, {math.MaxInt, 2, 100}, {16384, math.MaxInt, 100}, {16384, 2, math.MaxInt}} {
		if _, err := New(rules); err == nil {
			t.Errorf("%+v is accepted", rules)
		}
	}
}

func TestHigherThrowWinsUnlessOverTwiceTheLower(t *testing.T) {
	g := open(t, DefaultRules())
	for _, test := range []struct {
		a, b int
		want [2]float64
	}{
		{101, 100, [2]float64{10_100, 0}},
		{200, 100, [2]float64{20_000, 0}},
		{201, 100, [2]float64{0, 10_000}},
		{100, 100, [2]float64{0, 0}},
		{8192, 16384, [2]float64{0, 1_638_400}},
		{8191, 16384, [2]float64{819_100, 0}},
	} {
		if got := g.Play(always(test.a), always(test.b), 1); got != games.Decide(test.want[0], test.want[1]) {
			t.Errorf("%d against %d: got %+v, want %v", test.a, test.b, got, test.want)
		}
	}
}

func TestRedDevilsAnswersEachCase(t *testing.T) {
	g := open(t, DefaultRules())
	answer := func(p, q int, seed games.Seed) int {
		pl := player{Entry: g.redDevils(), rng: seed.Rand(), stance: fighting, p: p, q: q, result: g.judge(p, q)}
		return pl.throw(g, false)
	}
	for _, test := range [][3]int{
		{4096, 12000, 5999}, {4095, 12000, 16384}, {100, 201, 402}, // q > 2p, with p large and not
		{100, 200, 2}, {100, 101, 2}, // 2p ≥ q > p
		{200, 100, 200}, {12000, 9000, 16384}, // p > q ≥ p/2
		{201, 100, 200}, {3, 1, 2}, // p/2 > q
	} {
		if got := answer(test[0], test[1], 1); got != test[2] {
			t.Errorf("after %d against %d it throws %d, want %d", test[0], test[1], got, test[2])
		}
	}
	if answer(7, 7, 1) == answer(7, 7, 2) {
		t.Error("after equal throws it should throw at random")
	}
}

func TestRedDevilsOffersGivesUpAndOffersAgain(t *testing.T) {
	g := open(t, DefaultRules())
	isOpening := func(throw int) bool { return throw >= 8192 && throw <= 12288 }
	throws := g.throwsOf(t, "reddevils/stay=off", "always:100", 1)
	for _, at := range []int{0, 20, 40} {
		if !isOpening(throws[at]) || !slices.Equal(throws[at+1:at+5], []int{16384, 8192, 200, 200}) {
			t.Errorf("from throw %d it throws %v", at+1, throws[at:at+5])
		}
	}
	if throws := g.throwsOf(t, "reddevils", "always:100", 1); slices.Max(throws[3:]) != 200 {
		t.Errorf("it should stay uncooperative where that pays, but throws %v", throws)
	}
}

func TestRedDevilsStealsTheLastTurn(t *testing.T) {
	g := open(t, DefaultRules())
	var plain, surprising []int
	for seed := range games.Seed(20) {
		plain = append(plain, g.throwsOf(t, "reddevils/last=off", "turn-taker", seed)[99])
		surprising = append(surprising, g.throwsOf(t, "reddevils", "turn-taker", seed)[99])
	}
	for i := range plain {
		if want := map[int]int{16384: 16384, 8192: 8191}[plain[i]]; surprising[i] != want {
			t.Errorf("in place of %d it throws %d, want %d", plain[i], surprising[i], want)
		}
	}
	if !slices.Contains(surprising, 8191) {
		t.Error("the last turn was never the partner's")
	}
}

func TestRedDevilsSpoilsWhenFarBehind(t *testing.T) {
	g := open(t, DefaultRules())
	// It loses the opening, ties on its turn, loses the second opening, and is two highest throws behind.
	if throws := g.throwsOf(t, "reddevils/behind=2", "always:16384", 1); throws[2] == 1 || slices.Max(throws[3:]) != 1 {
		t.Errorf("it throws %v", throws)
	}
	if throws := g.throwsOf(t, "reddevils/behind=off", "always:16384", 1); slices.Contains(throws, 1) {
		t.Errorf("it throws %v", throws)
	}
}

func TestCopierAndGreedyAnswerTheLastThrow(t *testing.T) {
	g := open(t, DefaultRules())
	for _, test := range []struct {
		player, partner string
		want            int
	}{
		{"copier", "always:77", 77}, {"greedy", "always:77", 154}, {"greedy", "always:16383", 16384}, {"greedy", "always:16384", 8191},
	} {
		if throws := slices.Compact(g.throwsOf(t, test.player, test.partner, 1)[1:]); !slices.Equal(throws, []int{test.want}) {
			t.Errorf("%s against %s throws %v, want %d", test.player, test.partner, throws, test.want)
		}
	}
}

func TestIdenticalTurnTakersShareFairly(t *testing.T) {
	g := open(t, DefaultRules())
	const matches = 4000
	var total games.Outcome
	for seed := range games.Seed(matches) {
		o := g.Play(g.turnTaker(), g.turnTaker(), seed)
		if min(o.Points[0], o.Points[1]) < 48*16384 {
			t.Fatalf("seed %d: they score %v", seed, o.Points)
		}
		total.Add(o)
	}
	if math.Abs(total.Wins-total.Losses) > 4*math.Sqrt(matches) {
		t.Errorf("the first seat wins %v and loses %v", total.Wins, total.Losses)
	}
}

func TestPlayAgreesWithSteppingThrough(t *testing.T) {
	for _, rules := range append(oddRules, DefaultRules()) {
		g, rng := open(t, rules), games.Seed(2).Rand()
		for seed := range games.Seed(5000) {
			a, b := g.anyTable(&rng), g.anyTable(&rng)
			a.behind = rng.IntN(4) // near enough to interrupt turns
			if got, want := g.Play(a, b, seed), g.stepThrough(a, b, seed); got != want {
				t.Fatalf("%+v: %s against %s gives %+v, want %+v", rules, g.Format(a), g.Format(b), got, want)
			}
			if got, want := g.Play(a.essence(), b, seed), g.Play(a, b, seed); got != want {
				t.Fatalf("%+v: %s plays differently without the rules that it cannot use", rules, g.Format(a))
			}
		}
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	g := open(t, DefaultRules())
	for _, player := range g.builtIns() {
		if n := testing.AllocsPerRun(10, func() { g.Play(g.redDevils(), player.entry, 1) }); n > 0 {
			t.Errorf("%v allocations against %s", n, player.name)
		}
	}
}

func TestSeededResultIsFrozen(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(1).Rand()
	child, _ := g.Cross(g.Random(&rng), g.Random(&rng), &rng)
	child = g.Mutate(child, &rng)
	got := fmt.Sprintf("%s scores %.0f", g.Format(child), g.Play(child, g.redDevils(), 1).Points)
	if want := "open=14489-16384/fight=beat.over.adapt:16382.under.beat/last=under scores [253267 76465]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestProfile(t *testing.T) {
	g := open(t, DefaultRules())
	for notation, want := range map[string][]float64{
		"reddevils":             {0, 0, 1, 0, 0.99, 1, 1, 1},
		"reddevils/forgive=off": {0, 1, 0, 0, 0.99, 0, 1, 1},
		"turn-taker":            {0, 0, 0, 1, 1, 0, 0, 0},
		"always:16384":          {1, 0, 0, 0, 0, 0, 0, 0},
		// A fighter whose moves amount to taking turns.
		"open=8192-16384/fight=same.16384.random.8192.same": {1, 0, 0, 0, 1, 0, 0, 0},
	} {
		got := make([]float64, len(g.Traits()))
		g.Profile(g.entry(t, notation), got)
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
			t.Errorf("%s: got %v, want %v", notation, got, want)
		}
	}
}

func TestDistanceTellsIdeasFromVariations(t *testing.T) {
	g := open(t, DefaultRules())
	for notation, idea := range map[string]bool{
		"reddevils/last=off": false, "reddevils/quit=3/open=9000/behind=off": false, "reddevils/fight=copy": true, "turn-taker": true,
		"reddevils/fight=beat.2.random.beat.beat": false,
	} {
		if d := g.Distance(g.redDevils(), g.entry(t, notation)); d <= 0 || d >= 1 != idea {
			t.Errorf("%s is %v from RedDevils", notation, d)
		}
	}
}

func BenchmarkPlay(b *testing.B) {
	g, rng := open(b, DefaultRules()), games.Seed(1).Rand()
	var tables []Entry
	for range 101 {
		tables = append(tables, g.Random(&rng))
	}
	for _, test := range []struct {
		name    string
		entries []Entry
		play    func(a, b Entry, seed games.Seed) games.Outcome
	}{
		{"random", tables, g.Play},
		{"random-plain", tables, g.stepThrough},
		{"turns", []Entry{g.redDevils()}, g.Play},
		{"turns-plain", []Entry{g.redDevils()}, g.stepThrough},
	} {
		b.Run(test.name, func(b *testing.B) {
			for i, n := 0, len(test.entries); b.Loop(); i++ {
				test.play(test.entries[i%n], test.entries[i/n%n], games.Seed(i))
			}
		})
	}
}
