package blotto

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

func TestOperatorsSendEverySoldier(t *testing.T) {
	largest := size{name: "largest", rules: Rules{Soldiers: limit.Soldiers, Values: upTo(limit.Towns), HoldBack: true}}
	for _, size := range append(sizes(), largest) {
		g, rng := open(t, size.rules), games.Seed(3).Rand()
		parents := variedField(t, g, 60, &rng)
		if g.rules.HoldBack {
			nobody := Entry{soldiers: make([]int32, g.towns())}
			parents = append(parents, nobody, nobody)
		}
		check := func(operator string, children ...Entry) {
			for _, child := range children {
				if len(child.soldiers) != g.towns() || slices.Min(child.soldiers) < 0 || g.spare(child.soldiers) != child.divided() || g.checkTotal(child) != nil {
					t.Fatalf("%s: %s gives %s", size.name, operator, g.Format(child))
				}
			}
		}
		for i, parent := range parents[1:] {
			check("Mutate", g.Mutate(parent, &rng))
			for _, mutation := range g.Mutations() {
				check(mutation.Name, mutation.Mutate(parent, &rng))
			}
			for _, crossover := range g.Crossovers() {
				first, second := crossover.Cross(parent, parents[i], &rng)
				check(crossover.Name, first, second)
			}
		}
	}
}

func TestCrossingTwinsChangesNothing(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(3).Rand()
	for _, parent := range genomes(g, 50, &rng) {
		for _, crossover := range g.Crossovers() {
			if child, _ := crossover.Cross(parent, parent, &rng); g.Format(child) != g.Format(parent) {
				t.Fatalf("%s turns %s into %s", crossover.Name, g.Format(parent), g.Format(child))
			}
		}
	}
}

func TestUniformIsUniform(t *testing.T) {
	g, rng := open(t, Rules{Soldiers: 3, Values: upTo(3)}), games.Seed(3).Rand()
	counts := map[string]int{}
	for range 10_000 {
		counts[g.Format(g.uniform(&rng))]++
	}
	for entry := range g.everyGenome {
		// Each of the ten expects 1,000, with a deviation of 30.
		if count := counts[g.Format(entry)]; count < 880 || count > 1120 {
			t.Errorf("%s was drawn %d times", g.Format(entry), count)
		}
	}
}

func TestGenomes(t *testing.T) {
	for want, rules := range map[int]Rules{
		1:       {Soldiers: limit.Soldiers, Values: upTo(1)},
		21:      {Soldiers: 5, Values: upTo(3), HoldBack: true},
		1000:    {Soldiers: 1, Values: upTo(1000)},
		176_851: {Soldiers: 100, Values: upTo(4)},
	} {
		g := open(t, rules)
		all, count, ok := g.Genomes()
		if !ok || count != want {
			t.Fatalf("%+v: counted %d genomes, want %d", rules, count, want)
		}
		var last []int32
		for entry := range all {
			if slices.Compare(last, entry.soldiers) >= 0 || slices.Min(entry.soldiers) < 0 || g.spare(entry.soldiers) != 0 {
				t.Fatalf("%v follows %v", entry.soldiers, last)
			}
			last = entry.soldiers
			count--
		}
		if count != 0 {
			t.Errorf("%+v: %d genomes are missing", rules, count)
		}
	}
	for _, rules := range []Rules{DefaultRules(), {Soldiers: limit.Soldiers, Values: upTo(limit.Towns)}} {
		if _, _, ok := open(t, rules).Genomes(); ok {
			t.Errorf("%d soldiers: the genomes are listed", rules.Soldiers)
		}
	}
}

func TestImproveLeavesNoBetterSplit(t *testing.T) {
	for _, size := range sizes() {
		g, rng := open(t, size.rules), games.Seed(8).Rand()
		b, start := g.newBatch(variedField(t, g, 2100/g.towns()*4, &rng)), g.Random(&rng)
		improve := func(avx2 bool) Entry {
			rng := games.Seed(9).Rand()
			b.goal().SIMD = avx2
			return b.Improve(start, &rng)
		}
		plain, best := improve(false), parse(t, g, g.Format(improve(kernel.HasSIMD)))
		score := b.score(best)
		if g.Format(plain) != g.Format(best) || score < b.score(start) {
			t.Errorf("%s: %s becomes %s, or %s by the plain kernels", size.name, g.Format(start), g.Format(best), g.Format(plain))
		}
		if g.rules.Soldiers >= mostSplits || g.rules.Fractions {
			continue
		}
		for from, sent := range best.soldiers {
			for to := range best.soldiers {
				for count := range sent {
					other := Entry{soldiers: slices.Clone(best.soldiers)}
					move(other.soldiers, from, to, count+1)
					if b.score(other) > score {
						t.Fatalf("%s: %s does better than %s", size.name, g.Format(other), g.Format(best))
					}
				}
			}
		}
	}
}

// A change to this result changes what every earlier seed gives.
func TestSeededResultIsFrozen(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(2024).Rand()
	field := genomes(g, 200, &rng)
	for i := range field {
		child, _ := g.Cross(field[i], field[rng.IntN(len(field))], &rng)
		field[i] = g.Mutate(child, &rng)
	}
	b := g.newBatch(field)
	best := b.Improve(field[0], &rng)
	if got, score := g.Format(best), b.score(best); got != "1,4,5,3,12,6,20,12,14,23" || score != 189.5 {
		t.Errorf("got %s, which scores %v", got, score)
	}
}

func TestNeighboursStayFewAtTheLimits(t *testing.T) {
	for towns, want := range map[int]int{10: 10 * 9, 159: 159 * 158, limit.Towns: 4 * limit.Towns} {
		g, rng := open(t, Rules{Soldiers: limit.Soldiers, Values: upTo(towns)}), games.Seed(1).Rand()
		count := 0
		for range g.Neighbours(g.uniform(&rng)) {
			count++
		}
		if count != want {
			t.Errorf("%d towns give %d neighbours, want %d", towns, count, want)
		}
	}
}

func TestClimbsStayShortAtTheLimits(t *testing.T) {
	for _, soldiers := range []int{1, 100, limit.Soldiers} {
		g, rng := open(t, Rules{Soldiers: soldiers, Values: upTo(limit.Towns)}), games.Seed(1).Rand()
		climber := g.newBatch(genomes(g, 50, &rng)).newClimber(g.toUnits(g.Random(&rng), nil), &rng)
		// The last two towns may take a few scans beyond the budget.
		if climber.climb(); climber.spent > climbBudget+10*mostSplits {
			t.Errorf("with %d soldiers a climb tries %d splits", soldiers, climber.spent)
		}
	}
}

func TestMatchCostFollowsTownsAndLanes(t *testing.T) {
	for _, size := range sizes() {
		want := 0.015 * float64(len(size.rules.Values)) * float64(size.bits/8)
		if size.rules.Fractions {
			continue // its lanes depend on the field
		} else if open(t, size.rules).countsPoints() {
			want *= 6
		}
		if got := open(t, size.rules).Info().MatchCost; got != want {
			t.Errorf("%s: a match costs %v, want %v", size.name, got, want)
		}
	}
}

func TestLegalNearIsLegalAndNearerThanChance(t *testing.T) {
	plain, err := New(Rules{Soldiers: 100, Values: []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}})
	if err != nil {
		t.Fatal(err)
	}
	g := plain.(*game)
	for name, legal := range map[string]func(Entry) bool{
		"sorted":      func(e Entry) bool { return slices.IsSorted(e.soldiers) },
		"capped":      func(e Entry) bool { return slices.Max(e.soldiers) <= 20 },
		"fives":       func(e Entry) bool { return !slices.ContainsFunc(e.soldiers, func(n int32) bool { return n%5 != 0 }) },
		"two numbers": func(e Entry) bool { return len(slices.Compact(slices.Sorted(slices.Values(e.soldiers)))) <= 2 },
	} {
		b, rng := newGeneralBreeder(g, legal, 100), games.Seed(1).Rand()
		var near, chance float64
		for range 50 {
			idea := g.Random(&rng)
			mended := b.legalNear(idea, &rng)
			if _, err := g.Parse(g.Format(mended)); err != nil || !legal(mended) || legal(idea) && g.Distance(idea, mended) > 0 {
				t.Fatalf("%s: %s becomes %s, %v", name, idea, mended, err)
			}
			near, chance = near+g.Distance(idea, mended), chance+g.Distance(idea, b.Random(&rng))
		}
		if t.Logf("%s: %.2f", name, near/chance); near > 0.8*chance {
			t.Errorf("%s: mended entries are %.1f away in all, and random ones %.1f", name, near, chance)
		}
	}
}

func TestAKnownEntryStartsASearchThatFindsNoOther(t *testing.T) {
	plain, err := New(DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	known := Entry{soldiers: []int32{3, 1, 4, 1, 5, 9, 26, 5, 35, 11}}
	legal := func(e Entry) bool { return slices.Equal(e.soldiers[:8], known.soldiers[:8]) }
	b, rng := newGeneralBreeder(plain.(*game), legal, 1e7), games.Seed(1).Rand()
	if err := parallel.Guard(func() error { b.Random(&rng); return nil }); err == nil || !strings.Contains(err.Error(), "too many to try them all") {
		t.Errorf("got %v", err)
	}
	b, seen := b.adapt(t.Context(), []Entry{plain.Random(&rng), known}), map[string]bool{}
	for range 50 {
		entry := b.Random(&rng)
		if seen[entry.String()] = true; !legal(entry) {
			t.Fatalf("%s is illegal", entry)
		}
	}
	if len(seen) < 10 {
		t.Errorf("found only %v", seen)
	}
}

func TestLookingForALegalEntryStopsAndCanStartAgain(t *testing.T) {
	plain, err := New(Rules{Soldiers: 30, Values: []int{1, 2, 3, 4}})
	if err != nil {
		t.Fatal(err)
	}
	const candidates = 5456
	for _, stopAt := range []int{10, candidates + 10} { // while drawing, and while listing
		ctx, cancel := context.WithCancel(t.Context())
		tests, open := 0, false
		b := newGeneralBreeder(plain.(*game), func(Entry) bool {
			if tests++; tests == stopAt {
				cancel()
			}
			return open
		}, 5e5)
		err := parallel.Guard(func() error { b.adapt(ctx, nil); return nil })
		if !errors.Is(err, context.Canceled) || tests > stopAt+250 {
			t.Errorf("stopped at test %d: got %v after %d", stopAt, err, tests)
		}
		open = true
		if err := parallel.Guard(func() error { b.adapt(t.Context(), nil); return nil }); err != nil {
			t.Errorf("stopped at test %d, the next search got %v", stopAt, err)
		}
	}
}
