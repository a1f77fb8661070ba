package blotto

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/crowd"
)

func (g *game) CrowdModel() games.CrowdModel[Entry]     { return g.Contest().Model() }
func (g *scripted) CrowdModel() games.CrowdModel[Entry] { return g.Contest().Model() }

// Contest is the game as the model of the crowd, and the tool that fits it, see it.
func (g *game) Contest() crowd.Contest[Entry] {
	// People keep to whole soldiers, unless those are too few to spread.
	decimals := 0
	if g.rules.Soldiers < 3*g.towns() {
		decimals = g.decimals()
	}
	return crowd.Contest[Entry]{
		Board: crowd.Board{
			Values: g.rules.Values, Soldiers: g.armyUnits(decimals), Unit: amount{whole: 1}.units(decimals),
			HoldBack: g.rules.HoldBack, ByPoints: g.countsPoints(),
		},
		Mutate: g.Mutate,
		Entry: func(sent []int64) Entry {
			if decimals > 0 {
				return g.fromUnits(sent)
			}
			return wholeEntry(sent)
		},
		Sent: func(entry Entry) []int64 { return entry.units(decimals) },
	}
}

// Contest adds the script's restriction. Its points reach the crowd through the changes that people try.
func (g *scripted) Contest() crowd.Contest[Entry] {
	contest := g.plain.Contest()
	if contest.Mutate = g.Mutate; g.program.HasLegal() {
		contest.Legal, contest.Mend = g.set.Has, g.legalNear
	}
	return contest
}
