package arena

import (
	"cmp"
	"math"
	"strings"

	"github.com/contender/contender/games"
)

// Approximates reports whether a game's Play only stands in for its Expect.
func Approximates[E any](game *games.Capabilities[E]) bool {
	return game.Cost.PlayMethod != game.Cost.ExpectMethod
}

// Method says what kind of number an [Estimate] is: "exact" or "sampled", and
// what it holds for if the game has several ways to play.
func Method[E any](game *games.Capabilities[E], sampled bool) string {
	play, expect := game.Cost.PlayMethod, game.Cost.ExpectMethod
	switch {
	case !sampled:
		return holdingFor("exact", expect)
	case play != expect:
		return SampleMethod(game) + " (the " + expect + " where nothing is sampled)"
	}
	return SampleMethod(game)
}

// SampleMethod is Method for means of played matches.
func SampleMethod[E any](game *games.Capabilities[E]) string {
	return holdingFor("sampled", game.Cost.PlayMethod)
}

func holdingFor(kind, method string) string {
	if method == "" {
		return kind
	}
	return kind + " for the " + method
}

// ScoreName names a ranking's score, in a game's own word for points.
func ScoreName(info games.Info, ranking games.Ranking) string {
	return strings.Replace(ranking.String(), "points", cmp.Or(info.Points, "points"), 1)
}

// PerMatch returns a total's mean score per match.
func PerMatch(ranking games.Ranking, total games.Outcome) float64 {
	// Expected wins, ties and losses add up to a whole number but for rounding.
	return ranking.Score(total) / math.Round(total.Matches())
}

// AsPlayed returns a game without the slower method that its Play stands in for, if it has one.
func AsPlayed[E any](game *games.Capabilities[E]) *games.Capabilities[E] {
	if !Approximates(game) {
		return game
	}
	played := *game
	played.Expecter, played.Cost.Prepare, played.Cost.ExpectMethod = nil, nil, game.Cost.PlayMethod
	return &played
}

// EdgeName names what a game's [games.Ranking.Edge] counts.
func EdgeName(info games.Info) string {
	if info.Ranking == games.ByNetPoints || info.Ranking == games.ByPoints {
		return ScoreName(info, games.ByNetPoints)
	}
	return "wins less losses"
}

// OtherMethod names the slower method that a game's Play stands in for, if it has one.
func OtherMethod[E any](game *games.Capabilities[E]) string {
	if !Approximates(game) {
		return ""
	}
	return cmp.Or(game.Cost.ExpectMethod, "exact odds")
}
