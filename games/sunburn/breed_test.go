package sunburn

import (
	"math"
	"regexp"
	"testing"

	"github.com/contender/contender/games"
)

func TestPointMutationChangesOneCharacter(t *testing.T) {
	g, rng := mustOpen(t, DefaultRules()), games.Seed(1).Rand()
	parent := mustParse(t, g, "GGGGGGGGGGGGGGGGGGGG10")
	legal := regexp.MustCompile(`^(G*[LMDS]?G*10|G{20}(9|11))$`)
	children := map[Ship]bool{}
	for range 3000 {
		children[g.pointMutate(parent, &rng)] = true
	}
	for child := range children {
		if !legal.MatchString(child.String()) {
			t.Errorf("bred %v", child)
		}
	}
	if want := 20*4 + 2 + 1; len(children) != want {
		t.Errorf("bred %d different children, want %d", len(children), want)
	}
}

func TestCrossTradesOneStretch(t *testing.T) {
	g, rng := mustOpen(t, DefaultRules()), games.Seed(1).Rand()
	a, b := mustParse(t, g, "GGGGGGGGGGGGGGGGGGGG1"), mustParse(t, g, "MMMMMMMMMMMMMMMMMMMM2")
	legal := regexp.MustCompile(`^(G*M+G*1|G*M*2)$`)
	children := map[Ship]bool{}
	for range 4000 {
		first, second := g.Cross(a, b, &rng)
		children[first] = true
		if counts := census(first.gene() + second.gene()); counts[gun] != 20 || first.wants+second.wants != 3 || !legal.MatchString(first.String()) {
			t.Fatalf("bred %v and %v", first, second)
		}
	}
	if want := 22 * 21 / 2; len(children) != want {
		t.Errorf("bred %d different children, want one for each of %d pairs of cuts", len(children), want)
	}
}

func TestOnePointAndUniformCrossover(t *testing.T) {
	g, rng := mustOpen(t, DefaultRules()), games.Seed(1).Rand()
	a, b := mustParse(t, g, "GGGGGGGGGGGGGGGGGGGG1"), mustParse(t, g, "MMMMMMMMMMMMMMMMMMMM2")
	const tries = 2000
	for _, crossover := range g.Crossovers()[1:] {
		children, traded := map[Ship]bool{}, make([]float64, 21)
		for range tries {
			first, second := crossover.Cross(a, b, &rng)
			children[first] = true
			for i := range traded {
				mine, theirs := first.String()[i], second.String()[i]
				if mine == b.String()[i] && theirs == a.String()[i] {
					traded[i] += 1.0 / tries
				} else if mine != a.String()[i] || theirs != b.String()[i] {
					t.Fatalf("%s bred %v and %v", crossover.Name, first, second)
				}
			}
		}
		for i, got := range traded {
			if want := map[string]float64{"one-point": float64(i) / 20, "uniform": 0.5}[crossover.Name]; math.Abs(got-want) > 0.05 {
				t.Errorf("%s trades character %d with chance %.2f, want %v", crossover.Name, i, got, want)
			}
		}
		if n := len(children); crossover.Name == "one-point" && n != 20 || crossover.Name == "uniform" && n < tries-10 {
			t.Errorf("%s bred %d different children", crossover.Name, n)
		}
	}
}

func TestNeighboursAreDifferentShips(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	type design struct {
		core  string
		wants int32
	}
	ship := mustParse(t, g, "SSSSSSSLMMMMMMMMMGDM20")
	seen := map[design]bool{{ship.core(), ship.wants}: true}
	for next := range g.Neighbours(ship) {
		if seen[design{next.core(), next.wants}] {
			t.Errorf("%v builds a ship that came before", next)
		}
		seen[design{next.core(), next.wants}] = true
	}
	for edit, gene := range map[string]string{
		"range":        "SSSSSSSLMMMMMMMMMGDM3",
		"change":       "SSSSSSSLMMMMMMMMMGDD20",
		"new shield":   "SSSSSSSSMMMMMMMMMGDM20",
		"spent shield": "SSSSSSLMMMMMMMMMGDMD20",
		"move":         "SSSSSSSMMMMMMMMMGDML20",
		"swap":         "SSSSSSSDMMMMMMMMMGLM20",
	} {
		if want := mustParse(t, g, gene); !seen[design{want.core(), want.wants}] {
			t.Errorf("no %s gives %s", edit, gene)
		}
	}
}
