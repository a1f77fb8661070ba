package hockey

import (
	"errors"
	"fmt"

	"github.com/contender/contender/games"
)

// The words that start a manager's notation.
const (
	mixName     = "mix"
	counterName = "counter"
	replierName = "best-reply"
)

// A manager may field a new team for each pair of a series.
type manager interface {
	// String returns its notation.
	fmt.Stringer
	// start begins a series.
	start(g *game, rng *games.Rand) picker
}

// A picker returns one side's team for the next pair. It is told the other
// side's team in the pair before, or nil for the first.
type picker func(last *team) team

func (g *game) picker(entry Entry, seed games.Seed) picker {
	if entry.manager == nil {
		return func(*team) team { return entry.team }
	}
	rng := seed.Rand()
	return entry.manager.start(g, &rng)
}

// Players implements games.PlayerNamer.
func (g *game) Players() []string { return []string{counterName, replierName} }

func (e Entry) isManager() bool { return e.manager != nil }

// Breedable implements games.Screener.
func (g *game) Breedable(entry Entry) error {
	if entry.manager != nil {
		return errors.New("a manager can play but not breed; give a team's 15 skills")
	}
	return nil
}

// The counter is the course's manager. It opens with a random team, and then
// fields the counter to its opponent's last.
type counter struct{}

func (counter) String() string { return counterName }

func (counter) start(g *game, rng *games.Rand) picker {
	return func(last *team) team {
		if last == nil {
			return g.Random(rng).team
		}
		return g.rules.counter(*last)
	}
}

// counter adds 3 to a team's six weakest players and takes 2 from the other
// nine. Points beyond the legal range go to, or come from, the nearest players
// in rank that have room, the stronger first.
func (r *Rules) counter(opponent team) team {
	var skills [teamSize]int
	for rank, skill := range opponent {
		if skills[rank] = int(skill) - 2; rank >= teamSize-6 {
			skills[rank] = int(skill) + 3
		}
	}
	for rank := range skills {
		for distance := 1; distance < teamSize; distance++ {
			for _, other := range []int{rank - distance, rank + distance} {
				if other >= 0 && other < teamSize {
					given := max(min(skills[rank]-r.MaxSkill, r.MaxSkill-skills[other]), 0)
					taken := max(min(r.MinSkill-skills[rank], skills[other]-r.MinSkill), 0)
					skills[rank] += taken - given
					skills[other] -= taken - given
				}
			}
		}
	}
	var t team
	for rank, skill := range skills {
		t[rank] = uint8(skill)
	}
	return t.Sorted()
}
