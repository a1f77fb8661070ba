package sunburn

import (
	"math"

	"github.com/contender/contender/games"
)

var systemNames = [systems]string{"guns", "lasers", "missiles", "drives", "shields"}

func (g *game) Traits() []games.Trait {
	var traits []games.Trait
	for s, name := range systemNames {
		traits = append(traits, games.Trait{Name: name, Unit: "slots per ship", Part: true, Mapped: system(s) == missile || system(s) == shield})
	}
	return append(traits,
		games.Trait{Name: "drive_last", Unit: "share of ships"},
		games.Trait{Name: "range", Unit: "preferred range"},
	)
}

// Profile takes the last position to be the built ship's, since a generator at
// the end of a gene still puts its shields in front.
func (g *game) Profile(ship Ship, values []float64) {
	for s, count := range census(ship.gene()) {
		values[s] = float64(count)
	}
	values[systems] = 0
	if core := ship.core(); core != "" && core[len(core)-1] == drive {
		values[systems] = 1
	}
	values[systems+1] = float64(ship.wants)
}

func census(row string) (counts [systems]int) {
	for i := range len(row) {
		counts[row[i]]++
	}
	return counts
}

// Distance compares built ships. It reaches 1 when a fifth of the slots hold
// other systems, or when the preferred ranges are two fifths of their scale
// apart. The systems' order adds a half at most.
func (g *game) Distance(a, b Ship) float64 {
	countsA, countsB := census(a.gene()), census(b.gene())
	replaced := 0
	for s := range systems {
		replaced += max(countsA[s]-countsB[s], 0)
	}
	// Cores line up at the back, where a slot's place matters most.
	coreA, coreB := a.core(), b.core()
	reordered := 0
	for back := 1; back <= min(len(coreA), len(coreB)); back++ {
		if coreA[len(coreA)-back] != coreB[len(coreB)-back] {
			reordered++
		}
	}
	apart := math.Abs(float64(a.wants - b.wants))
	return float64(10*replaced+reordered)/float64(2*g.rules.Slots) + 5*apart/float64(2*g.rules.MaxRange)
}

func (g *game) Curves() games.Curves {
	curves := games.Curves{
		Title: "Each weapon's chance to hit", XLabel: "range", YLabel: "chance to hit",
		Names: []string{systemNames[gun], systemNames[laser], systemNames[missile]},
		Y:     make([][]float64, drive),
	}
	usualStart := int(math.Round(g.rules.RangeMean + g.rules.RangeDeviation))
	for at := 1; at <= max(g.rules.MaxRange, usualStart); at++ {
		curves.X = append(curves.X, float64(at))
		for weapon := range drive {
			curves.Y[weapon] = append(curves.Y[weapon], g.rules.chance(weapon, at))
		}
	}
	return curves
}
