package live

import (
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// A Record is a game as it was played, with home's lines in position order.
type Record struct {
	Home, Away coach.Lineup
	Goals      coach.Score
}

// PlayPair plays a pair of games, and returns the one at a's home and then the one at b's.
func PlayPair(a, b *Player, aHostsFirst bool) (played [2]Record) {
	players := [2]*Player{a, b}
	teams := [2]coach.Team{must(a.Team()), must(b.Team())}
	order := [2]int{1, 0}
	if aHostsFirst {
		order = [2]int{0, 1}
	}
	for _, host := range order {
		home, away, r := players[host], players[1-host], &played[host]
		must(home.Lines(teams[1-host], true))
		must(away.Lines(teams[host], false))
		for round := range coach.LineCount {
			r.Away[round] = must(away.Send())
			r.Home[round] = must(home.Answer(r.Away[round]))
			must(r, away.Saw(r.Home[round]))
			goals := home.rules.Round(r.Home[round], r.Away[round])
			r.Goals.Home, r.Goals.Away = r.Goals.Home+goals.Home, r.Goals.Away+goals.Away
		}
	}
	return played
}

// Outcome returns a pair's result for the side that was at home in played[0].
func Outcome(played [2]Record) games.Outcome {
	first, second := played[0].Goals, played[1].Goals
	return games.Decide(float64(first.Home+second.Away), float64(first.Away+second.Home))
}

// must fails if one player has refused another's move, which only a faulty Coach can cause.
func must[T any](move T, err error) T {
	if err != nil {
		games.Fail(fmt.Errorf("hockey: a built-in player broke the rules: %w", err))
	}
	return move
}
