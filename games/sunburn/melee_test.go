package sunburn

import (
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
)

// sureRules leave nothing to luck but targets. Lasers always hit, missiles
// never do, and guns hit only at range 1. Fights start at range 3.
func sureRules() Rules {
	return Rules{Slots: 3, ShieldFactor: 3, TurnLimit: 20, MaxRange: 5, RangeMean: 3, GunBase: 1, GunSlope: -1, LaserBase: 1}
}

func TestMeleeOnPaper(t *testing.T) {
	g := mustOpen(t, sureRules())
	for _, c := range []struct {
		name, ships string
		sides       []int
		want        []games.Fate
	}{
		{"both die, and both have the kill", "LLL3 LLL3", []int{0, 1}, []games.Fate{{Died: 1, Kills: 1}, {Died: 1, Kills: 1}}},
		{"a survivor needs no drive", "SSL3 MMM3", []int{0, 1}, []games.Fate{{Kills: 1}, {Died: 3}}},
		{"all who hit share a kill", "SSL3 SSL3 SSM3 ", []int{0, 0, 1}, []games.Fate{{Kills: 1}, {Kills: 1}, {Died: 4}}},
		{"a miss earns no kill", "LLL3 MMM3 DDD3", []int{0, 0, 1}, []games.Fate{{Kills: 1}, {}, {Died: 1}}},
		{"drives close the range", "GGD1 MMM5", []int{0, 1}, []games.Fate{{Kills: 1}, {Died: 4}}},
		{"drives cancel", "GGD1 MMD5", []int{0, 1}, []games.Fate{{}, {}}},
		{"one side has no fight", "LLL3 LLL3", []int{4, 4}, []games.Fate{{}, {}}},
	} {
		var ships []Ship
		for gene := range strings.FieldsSeq(c.ships) {
			ships = append(ships, mustParse(t, g, gene))
		}
		for _, g := range []*game{g, withoutTables(g)} {
			got := slices.Repeat([]games.Fate{{Died: 9, Kills: 9}}, len(ships))
			if g.Melee(ships, c.sides, 1, got); !slices.Equal(got, c.want) {
				t.Errorf("%s: got %v, want %v", c.name, got, c.want)
			}
		}
	}
}

func withoutTables(g *game) *game {
	return &game{rules: g.rules, opening: g.opening, costs: g.costs}
}

// One laser needs three turns for each of eleven hulls, and kills them in time
// only if it keeps to one target after another.
func TestMeleeKeepsItsTarget(t *testing.T) {
	rules := sureRules()
	rules.TurnLimit = 33
	g := mustOpen(t, rules)
	ships := append([]Ship{mustParse(t, g, "SSL3")}, slices.Repeat([]Ship{mustParse(t, g, "DDD3")}, 11)...)
	sides := append([]int{0}, slices.Repeat([]int{1}, 11)...)
	fates, firstToDie := make([]games.Fate, len(ships)), map[int]bool{}
	for seed := range games.Seed(200) {
		g.Melee(ships, sides, seed, fates)
		firstToDie[slices.Index(fates, games.Fate{Died: 3})] = true
		slices.SortFunc(fates, func(a, b games.Fate) int { return a.Died - b.Died })
		for i, fate := range fates {
			if fate.Died != 3*i || fates[0].Kills != 11 {
				t.Fatalf("seed %d: got %v", seed, fates)
			}
		}
	}
	if len(firstToDie) != 11 {
		t.Errorf("only %d of 11 enemies were ever the first target", len(firstToDie))
	}
}

// A ship whose last system is a drive has one for as long as it lives, so for
// two such ships a melee is a duel.
func TestMeleeOfTwoHasADuelsOdds(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	p := pairing{game: g, a: mustParse(t, g, "SSSSSSDDGGGGGGGGGGGD3"), b: mustParse(t, g, "SSSSSSMMMMMMMMMMMMDD20")}
	p.odds, _ = g.Expect(p.a, p.b)
	var sample games.Outcome
	var fates [2]games.Fate
	for seed := range games.Seed(20_000) {
		g.Melee([]Ship{p.a, p.b}, []int{0, 1}, seed, fates[:])
		sample.Add(games.Decide(float64(min(fates[1].Died, 1)), float64(min(fates[0].Died, 1))))
	}
	checkSample(t, "in a melee", p, sample)
}

func TestDuelAndTraceTellPlaysFight(t *testing.T) {
	usual := mustOpen(t, DefaultRules())
	pairings, ships := oddPairings(t, 300), randomShips(usual, 301)
	for i := range 300 {
		pairings = append(pairings, pairing{game: usual, a: ships[i], b: ships[i+1]}, pairing{game: withoutTables(usual), a: ships[i], b: ships[i+1]})
	}
	for i, p := range pairings {
		seed := games.Seed(i)
		trace, fates := p.game.Trace(p.a, p.b, seed)[0], p.game.Duel(p.a, p.b, seed)
		ending := map[games.Outcome]string{won.outcome(): "A wins", lost.outcome(): "B wins", drawn.outcome(): "Drawn"}[p.game.Play(p.a, p.b, seed)]
		if !strings.HasPrefix(trace.Notes[0], ending) {
			t.Fatalf("%v against %v: Play says %s, and Trace %v", p.a, p.b, ending, trace)
		}
		turns := len(trace.Rows) - 1
		var want [2]games.Fate
		for side, hull := range trace.Rows[turns][4:] {
			if hull != "destroyed" {
				continue
			}
			want[side].Died = turns
			if trace.Rows[turns][3-side] != "0" {
				want[1-side].Kills = 1
			}
		}
		if fates != want {
			t.Fatalf("%v against %v: Duel says %v, and Trace %v", p.a, p.b, fates, trace)
		}
	}
}

func TestTraceOfAVeryLongFightIsCutShort(t *testing.T) {
	rules := sureRules()
	rules.TurnLimit = 5000
	g := mustOpen(t, rules)
	trace := g.Trace(mustParse(t, g, "MMD3"), mustParse(t, g, "MMD3"), 1)[0]
	want := []string{"The table leaves out 3999 turns before the last.", "Drawn on turn 5000: that is the turn limit."}
	if len(trace.Rows) != tracedTurns+2 || !slices.Equal(trace.Notes, want) {
		t.Errorf("got %d rows and %q", len(trace.Rows), trace.Notes)
	}
}
