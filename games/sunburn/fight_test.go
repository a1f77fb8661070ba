package sunburn

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
	"github.com/contender/contender/internal/arena"
)

// checkSample fails unless each count is within five deviations of its expectation.
func checkSample(t *testing.T, what string, p pairing, sample games.Outcome) {
	t.Helper()
	n := sample.Matches()
	for _, c := range [][2]float64{{sample.Wins, p.odds.Wins}, {sample.Ties, p.odds.Ties}, {sample.Losses, p.odds.Losses}} {
		count, chance := c[0], c[1]
		margin := 5 * math.Sqrt(n*chance*(1-chance))
		if chance > 1e-9 && chance < 1-1e-9 {
			margin += 2 // rare events are not normal
		}
		if math.Abs(count-n*chance) > margin+0.01 {
			t.Errorf("%s, %v against %v under %+v: got %v, want about %v", what, p.a, p.b, p.game.rules, sample, p.odds.Times(n))
			return
		}
	}
}

func sampleBatch(p pairing, seed games.Seed, fights int) games.Outcome {
	rows := []games.Row[Ship]{{Entry: p.a, Seed: seed, To: 1}}
	p.game.Batch([]Ship{p.b}).Play(rows, fights, nil)
	return rows[0].Total
}

func sampleShotByShot(p pairing, seed games.Seed, fights int) games.Outcome {
	return games.CapabilitiesOf[Ship](shotByShot{p.game, p.game}).Meet(p.a, p.b, seed, fights)
}

func TestSimulatorsMatchReference(t *testing.T) {
	for i, p := range referenceOdds(t) {
		checkSample(t, "shot by shot", p, sampleShotByShot(p, games.Seed(i), 2000))
		checkSample(t, "in a batch", p, sampleBatch(p, games.Seed(i), 50_000))
		var counted games.Outcome
		for seed := range games.Seed(3000) {
			counted.Add(p.game.Play(p.a, p.b, seed))
		}
		checkSample(t, "with seeds 0, 1, 2…", p, counted)
	}
}

func TestSimulatorsMatchOddsUnderOddRules(t *testing.T) {
	for i, p := range oddPairings(t, 400) {
		p.odds, _ = p.game.Expect(p.a, p.b)
		checkSample(t, "shot by shot", p, sampleShotByShot(p, games.Seed(i), 300))
		checkSample(t, "in a batch", p, sampleBatch(p, games.Seed(i), 4000))
	}
}

// Forty slots are near the most that have tables, and fifty go shot by shot.
func TestLargeShipsMatchTheirOdds(t *testing.T) {
	for slots, tabled := range map[int]bool{40: true, 50: false} {
		rules := DefaultRules()
		rules.Slots = slots
		g := mustOpen(t, rules)
		if (g.tables != nil) != tabled {
			t.Errorf("%d slots: tables = %v, want %v", slots, !tabled, tabled)
		}
		p := pairing{game: g, a: mustParse(t, g, strings.Repeat("SGLMD", slots/5)+"9"), b: mustParse(t, g, strings.Repeat("SLMGD", slots/5)+"12")}
		p.odds, _ = g.Expect(p.a, p.b)
		checkSample(t, "in a batch", p, sampleBatch(p, 1, 5000))
	}
}

func TestBatchPlaysTheFightsThatPlayDoes(t *testing.T) {
	rng := games.Seed(5).Rand()
	for _, p := range append(oddPairings(t, 100), pairing{game: mustOpen(t, DefaultRules())}) {
		ships, repeats := randomShips(p.game, 12), 1+rng.IntN(12)
		if rng.IntN(10) == 0 { // meetings that fill many waves, or need more than one each
			repeats += waveSize / (1 + rng.IntN(8))
		}
		play := func(batch games.Batch[Ship]) (totals [24]games.Outcome) {
			rows := make([]games.Row[Ship], len(ships))
			for i, ship := range ships {
				rows[i] = games.Row[Ship]{Entry: ship, Seed: games.Seed(i), From: i % 5, To: 12 - i%11}
			}
			batch.Play(rows, repeats, totals[12:])
			for i, row := range rows {
				totals[i] = row.Total
			}
			return totals
		}
		if got, want := play(p.game.Batch(ships)), play(games.PlainBatch[Ship](p.game, ships)); got != want {
			t.Fatalf("under %+v: got %v, want %v", p.game.rules, got, want)
		}
	}
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	ships := randomShips(g, 101)
	r := waveRunner{batch: g.Batch(ships).(*batch), rows: []games.Row[Ship]{{Entry: ships[0], Seed: 1}}}
	r.add(stretch{to: len(ships)})
	live, decided := r.wave.deal(&r.meetings, r.count, 5), 0
	fast, plain := r.wave, r.wave
	compare := func(step string) {
		t.Helper()
		state := func(w *wave, i int) string {
			return fmt.Sprint(w.keyA[i], w.keyB[i], w.shipA[i], w.shipB[i], w.stanceA[i], w.stanceB[i], w.left[i], w.movement[i], w.place[i])
		}
		for i := range live {
			if got, want := state(&fast, i), state(&plain, i); got != want {
				t.Fatalf("after %s, fight %d is %s, want %s", step, i, got, want)
			}
		}
	}
	const first = math.MaxInt - 9 // a number that needs every bit
	fast.open(g.tables, first, live)
	plain.plainOpen(g.tables, first, live)
	compare("opening")
	for turn := 1; live > 0; turn++ {
		fast.turn(g.tables, r.stances, r.batch.stances, turn, live)
		plain.plainTurn(g.tables, r.stances, r.batch.stances, turn, live)
		compare(fmt.Sprint("turn ", turn))
		gotLive, gotDecided := fast.judge(live, decided)
		live, decided = plain.plainJudge(live, decided)
		if got, want := fast.decided[:gotDecided], plain.decided[:decided]; gotLive != live || !slices.Equal(got, want) {
			t.Fatalf("turn %d leaves %d open and decides %v, want %d and %v", turn, gotLive, got, live, want)
		}
		compare(fmt.Sprint("judging turn ", turn))
	}
}

func TestMovementIsTheRuleForMoving(t *testing.T) {
	const width, drives = 9, 6
	for k := range width * width * width * drives * drives {
		next := func(n int) int { digit := k % n; k /= n; return digit }
		at, aWants, bWants, aDrives, bDrives := 1+next(width), 1+next(width), 1+next(width), next(drives), next(drives)
		got := [2]int{ranges.NewMovement(aWants, bWants, true).Move(at, aDrives, bDrives), ranges.NewMovement(aWants, bWants, false).Move(at, aDrives, bDrives)}
		want := [2]int{move(at, aWants, aDrives, bWants, bDrives), move(at, bWants, bDrives, aWants, aDrives)}
		if got != want {
			t.Fatalf("from %d, wanting %d and %d with %d and %d drives: got %v, want %v", at, aWants, bWants, aDrives, bDrives, got, want)
		}
	}
}

func TestAliasTablesHoldTheirChances(t *testing.T) {
	for _, shots := range [][]float64{{}, {0, 0}, {1, 1, 0.5, 0}, {0.9, 0.9, 0.35, 0.1, 0.1, 1e-4}} {
		want := []float64{1}
		for _, p := range shots {
			want = addShot(want, p)
		}
		table, got := make([]uint32, len(want)), make([]float64, len(want))
		fillAlias(table, want)
		for own, column := range table {
			share := float64(column%fullHeight) / fullHeight
			got[own] += share / float64(len(table))
			got[column>>heightBits] += (1 - share) / float64(len(table))
		}
		for hits := range want {
			if math.Abs(got[hits]-want[hits]) > 1.0/fullHeight || want[hits] == 0 && got[hits] != 0 {
				t.Errorf("shots %v: %d hits have chance %v, want %v", shots, hits, got[hits], want[hits])
			}
		}
	}
}

func TestStalematesEndEarly(t *testing.T) {
	rules := DefaultRules()
	rules.Slots, rules.TurnLimit, rules.LaserBase = 3, 1_000_000, 0
	g := mustOpen(t, rules)
	for _, c := range []struct {
		a, b  string
		turns int
	}{{"SSD5", "SSL5", 1}, {"SLD5", "SLD9", patience}} {
		a, b := mustParse(t, g, c.a), mustParse(t, g, c.b)
		if v, turns := g.tables.fight(&a, &b, 1); v != drawn || turns != c.turns {
			t.Errorf("%v against %v: verdict %d on turn %d, want a draw on turn %d", a, b, v, turns, c.turns)
		}
	}
}

func TestFightsDoNotAllocate(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	ships, sides, fates := randomShips(g, usualGroup), []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, make([]games.Fate, usualGroup)
	seed := games.Seed(0)
	allocations := testing.AllocsPerRun(50, func() {
		seed++
		g.Play(ships[0], ships[1], seed)
		g.fightShotByShot(ships[0], ships[1], seed)
		g.Duel(ships[0], ships[1], seed)
		g.Melee(ships, sides, seed, fates)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestShipOfOtherSlotsIsAnError(t *testing.T) {
	rules := DefaultRules()
	rules.Slots = 30
	_, err := arena.RoundRobin[Ship](t.Context(), games.CapabilitiesOf(mustOpen(t, DefaultRules())), randomShips(mustOpen(t, rules), 2), arena.Options{})
	if err == nil || !strings.Contains(err.Error(), "other slots") {
		t.Errorf("got %v", err)
	}
}
