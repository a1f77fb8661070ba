package throws

// The built-in players are all rule tables, so evolution can start from any of them.

const (
	redDevilsName = "reddevils"
	alwaysPrefix  = "always:"
)

// redDevils follows the entry's description of itself. That leaves open how
// many snubs mean failure, how often is "now and then", how high is "large",
// how far is "far behind" and what the surprise is, so those values are ours.
func (g *game) redDevils() Entry {
	e := g.turnTaker()
	e.quit, e.forgive = 2, 20
	e.fight = [results]move{
		wonLow:   {adapt, max(g.half/g.rules.Ratio, 1)},
		lostLow:  {fixed, 2},
		tied:     {verb: random},
		wonHigh:  {verb: over},
		lostHigh: {verb: over},
	}
	e.stay, e.surprise, e.last, e.behind = true, true, move{verb: beat}, 10
	return e
}

// turnTaker opens in the lower half of the range from half to the highest throw.
func (g *game) turnTaker() Entry {
	return Entry{openLow: g.half, openHigh: (g.half + g.rules.Highest + 1) / 2, quit: never}
}

func always(throw int) Entry { return Entry{openLow: throw, openHigh: throw} }

type builtIn struct {
	name  string
	entry Entry
}

// builtIns lists the players that have a fixed name.
func (g *game) builtIns() []builtIn {
	fighter := func(openLow int, v verb) Entry {
		return Entry{openLow: openLow, openHigh: g.rules.Highest, fight: everyCase(move{verb: v})}
	}
	return []builtIn{
		{redDevilsName, g.redDevils()},
		{"turn-taker", g.turnTaker()},
		{"copier", fighter(g.half, copied)},
		{"greedy", fighter(g.half, beat)},
		{"random", fighter(1, random)},
	}
}

func (g *game) Players() []string {
	var names []string
	for _, player := range g.builtIns() {
		names = append(names, player.name)
	}
	return append(names, alwaysPrefix+"N")
}
