package hockey

import (
	"fmt"
	"iter"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// Random implements games.Breeder.
func (g *game) Random(rng *games.Rand) Entry { return Entry{team: g.teams.Random(rng)} }

// Mutate implements games.Breeder.
func (g *game) Mutate(entry Entry, rng *games.Rand) Entry {
	return Entry{team: g.teams.Mutate(entry.team, rng)}
}

// Cross implements games.Breeder.
func (g *game) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	first, second := g.teams.Cross(a.team, b.team, rng)
	return Entry{team: first}, Entry{team: second}
}

// Neighbours yields, once each, the teams that moving one point makes.
func (g *game) Neighbours(entry Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		g.teams.Neighbours(entry.team)(func(t team) bool { return yield(Entry{team: t}) })
	}
}

// mostGenomes is the most teams that are worth trying one by one.
const mostGenomes = 5_000_000

// Genomes implements games.Enumerator.
func (g *game) Genomes() (iter.Seq[Entry], int, bool) {
	return func(yield func(Entry) bool) {
		for number := range g.teams.Count() {
			if !yield(Entry{team: g.teams.Numbered(number)}) {
				return
			}
		}
	}, g.teams.Count(), g.teams.Count() <= mostGenomes
}

// Distance counts teams as different ideas once a line's worth of points has moved.
func (g *game) Distance(a, b Entry) float64 {
	if (a.manager != nil || b.manager != nil) && a.String() != b.String() {
		return 1
	}
	return float64(teams.Moves(a.team, b.team)) / lineSize
}

// Traits are the number of players of each skill.
func (g *game) Traits() []games.Trait {
	var traits []games.Trait
	for skill := g.rules.MinSkill; skill <= g.rules.MaxSkill; skill++ {
		traits = append(traits, games.Trait{Name: fmt.Sprint("skill_", skill), Unit: "players per team", Part: true, Mapped: skill == g.rules.MinSkill || skill == g.rules.MaxSkill})
	}
	return traits
}

// Profile counts a team's players, or a mix's on average. Other managers have none.
func (g *game) Profile(entry Entry, values []float64) {
	clear(values)
	for _, share := range entry.shares() {
		for _, skill := range share.Team {
			values[int(skill)-g.rules.MinSkill] += share.Weight
		}
	}
}
