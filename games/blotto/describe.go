package blotto

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
)

// Resize gives the game that many towns, worth 1, 2, 3 and so on.
func (g *game) Resize(columns int) games.Setting {
	values := make([]string, columns)
	for town := range values {
		values[town] = strconv.Itoa(town + 1)
	}
	return games.Setting{Key: "values", Value: strings.Join(values, ",")}
}

func (g *game) Traits() []games.Trait {
	traits := make([]games.Trait, g.towns())
	for town := range traits {
		traits[town] = games.Trait{Name: "town_" + strconv.Itoa(town+1), Unit: "soldiers", Part: true, Mapped: town >= len(traits)-2}
	}
	return traits
}

func (g *game) Profile(entry Entry, values []float64) {
	for town := range entry.soldiers {
		values[town] = entry.at(town).float()
	}
}

func (a amount) float() float64 {
	if a.fraction == "" {
		return float64(a.whole)
	}
	x, _ := strconv.ParseFloat(a.String(), 64) // an amount is always a number in range
	return x
}

// Distance counts the soldiers that must move to turn one entry into the other.
// Moving 15% of the army makes a different idea: it can take another town.
func (g *game) Distance(a, b Entry) float64 {
	var apart float64
	for town := range a.soldiers {
		apart += math.Abs(a.at(town).float() - b.at(town).float())
	}
	return apart * 100 / (2 * 15 * float64(max(g.rules.Soldiers, 1)))
}

// Trace tells a match town by town.
func (g *game) Trace(a, b Entry, seed games.Seed) []games.Section {
	section := games.Section{Title: "Town by town", Header: []string{"town", "value", "A", "B", "goes to"}}
	takers := [...]string{"B", "nobody", "A"}
	if g.tieShare > 0 {
		takers[1] = "half each"
	}
	for town, value := range g.rules.Values {
		mine, theirs := a.at(town), b.at(town)
		taker := takers[mine.compare(theirs)+1]
		section.Rows = append(section.Rows, []string{strconv.Itoa(town + 1), strconv.Itoa(value), mine.String(), theirs.String(), taker})
	}
	outcome := g.Play(a, b, seed)
	mine, theirs := outcome.Points[0], outcome.Points[1]
	spell := func(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }
	verdict := fmt.Sprintf("A tie, at %s each.", spell(mine))
	if mine > theirs {
		verdict = fmt.Sprintf("A wins by %s to %s.", spell(mine), spell(theirs))
	} else if mine < theirs {
		verdict = fmt.Sprintf("B wins by %s to %s.", spell(theirs), spell(mine))
	}
	section.Notes = []string{verdict}
	return []games.Section{section}
}
