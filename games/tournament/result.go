package tournament

import (
	"fmt"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A Result is a finished tournament, with the settings that repeat it. Fields
// that its schedule does not use are zero, and are left out of its JSON.
type Result struct {
	Title         string           `json:"title,omitempty"`
	Game          string           `json:"game"`
	Rules         games.RuleChoice `json:"rules"`
	Seed          games.Seed       `json:"seed"`
	Schedule      Schedule         `json:"schedule"`
	Scoring       Scoring          `json:"scoring,omitempty"`
	Repeats       int              `json:"repeats"`
	Groups        int              `json:"groups,omitempty"`
	Seasons       int              `json:"seasons,omitempty"`
	Divisions     []Division       `json:"divisions,omitempty"`
	Tiebreaks     []Tiebreak       `json:"tiebreaks,omitempty"`
	EntriesHidden bool             `json:"entries_hidden,omitempty"`
	// RankedBy says what a standing's Score is, such as "wins + ties/2".
	RankedBy string `json:"ranked_by"`
	// PlayedBy names what played the matches, in a game with a choice, such as hockey's "fast coach".
	PlayedBy string `json:"played_by,omitempty"`
	// StandsInFor names the slower method that PlayedBy approximates, if it does, such as the "exact coach".
	StandsInFor string `json:"stands_in_for,omitempty"`

	// Standings are best first. In a league they are the one-on-one league's, division by division.
	Standings []Standing `json:"standings"`
	// Melee holds the standings of a league's melees.
	Melee []Standing `json:"melee,omitempty"`
	// Battles are those of the one-on-one league, unless [Options.OmitBattles].
	Battles    []Battle    `json:"battles,omitempty"`
	Subject    *Subject    `json:"subject,omitempty"`
	HeadToHead *HeadToHead `json:"head_to_head,omitempty"`
	Pairings   *Pairings   `json:"-"`

	// OddsMethod says whether the expected scores are exact or sampled.
	OddsMethod string `json:"odds_method,omitempty"`
	// Replays is the tournaments behind each chance of finishing first. It is 0
	// if there is no luck in the game, so that the chances are exact.
	Replays int `json:"replays,omitempty"`

	// Rejected are the roster's invalid rows and the entrants that the schedule had no place for, by line.
	Rejected []roster.Rejection `json:"rejected"`
	// Notes say, a line each, which parts of the schedule could not be played.
	Notes []string `json:"notes,omitempty"`
}

// A Standing is how one entrant, or one team, did.
type Standing struct {
	Division Division `json:"division,omitempty"`
	// Place counts from 1. Equal scores share a place unless a tiebreak parts them,
	// except in Complete and Basic, where the earlier entrant goes first.
	Place int    `json:"place"`
	Name  string `json:"name"`
	// Entry is in canonical notation. A team's is its two entries, joined by " + ".
	Entry string `json:"entry,omitempty"`
	// Members are the names in a team, and Entries their entries.
	Members []string `json:"members,omitempty"`
	Entries []string `json:"entries,omitempty"`

	Record
	Score float64 `json:"score"`
	// Tiebreak is the last that parted it from others with its score.
	Tiebreak Tiebreak `json:"tiebreak,omitempty"`
	// PerMatch is Score's mean per match, in a round robin that ranks by points or net points.
	PerMatch *float64 `json:"per_match,omitempty"`

	// Promoted marks an entrant that came up from a smaller division.
	Promoted bool `json:"promoted,omitempty"`
	// Played is the battles of a league, or the groups of a test, that Score is a mean over.
	Played int `json:"played,omitempty"`
	// Points are those for and against: in a round robin of a game that has
	// points, and in a league, where they are the sums of its battles' scores.
	Points *[2]float64 `json:"points,omitempty"`
	Stages *Stages     `json:"stages,omitempty"`
	Odds   *Odds       `json:"odds,omitempty"`

	entrant int // its index among the entrants, or the teams
}

// A Record counts matches: in Complete, Basic and Test those of the first
// duels, and in Team the bouts. It has fractions where a game reports a match
// as its expectation.
type Record struct {
	Wins   float64 `json:"wins"`
	Ties   float64 `json:"ties"`
	Losses float64 `json:"losses"`
}

func recordOf(o games.Outcome) Record {
	return Record{stats.RoundScore(o.Wins), stats.RoundScore(o.Ties), stats.RoundScore(o.Losses)}
}

// Stages are the parts of a score in Complete and Basic, each normalised and rounded down.
type Stages struct {
	Solo  int64 `json:"solo"`
	Group int64 `json:"group"`
	// InCircle marks the entrants of the Winners' Circle, who alone have its scores.
	InCircle    bool  `json:"in_circle"`
	CircleSolo  int64 `json:"circle_solo"`
	CircleGroup int64 `json:"circle_group"`
}

// Odds tell an entrant's strength from its luck.
type Odds struct {
	// Expected is its mean score over every way that the luck could fall.
	Expected float64 `json:"expected"`
	// First is its chance of finishing first, a tie of k for first counting 1/k
	// to each. FirstLow and FirstHigh bound its 95% interval.
	First     float64 `json:"first"`
	FirstLow  float64 `json:"first_low"`
	FirstHigh float64 `json:"first_high"`
}

// A Subject is the entrant under test, and how its duels went.
type Subject struct {
	Name string `json:"name"`
	// ShareWon is its wins over its matches, from 0 to 1.
	ShareWon float64 `json:"share_won"`
	Duels    []Duel  `json:"duels"`
}

// A Duel is the subject's meeting with one opponent, from the subject's side.
type Duel struct {
	Opponent string `json:"opponent"`
	Record
	Score         float64 `json:"score"`
	OpponentScore float64 `json:"opponent_score"`
}

// A Battle is two entrants' scores against each other in one season of a
// league. In femto they have been divided by the entrants' sizes.
type Battle struct {
	Division Division `json:"division,omitempty"`
	Season   int      `json:"season"`
	A        string   `json:"a"`
	B        string   `json:"b"`
	ScoreA   float64  `json:"score_a"`
	ScoreB   float64  `json:"score_b"`

	seed games.Seed
}

// A HeadToHead holds the meetings among the top of the standings, in their order.
type HeadToHead struct {
	Names []string `json:"names"`
	// Scores[i][j] is what i scored against j. The diagonal is 0.
	Scores [][]float64 `json:"scores"`
}

func roundedPoints(o games.Outcome) *[2]float64 {
	return &[2]float64{stats.RoundScore(o.Points[0]), stats.RoundScore(o.Points[1])}
}

// Summary says in a sentence what was played and how it is ranked.
func (r *Result) Summary() string {
	each := text.Count(r.Repeats, "bout", "bouts")
	var played string
	switch r.Schedule {
	case RoundRobin:
		played = fmt.Sprintf("Round robin of %d entrants, %s per pair", len(r.Standings), text.Count(r.Repeats, "match", "matches"))
	case League:
		played = fmt.Sprintf("League of %s, %s per battle", text.Count(r.Seasons, "season", "seasons"), text.Count(r.Repeats, "round", "rounds"))
	case Team:
		played = fmt.Sprintf("Round robin of %d teams, %s scoring, %s per pair", len(r.Standings), r.Scoring, each)
	default:
		played = fmt.Sprintf("The %s schedule for %d entrants, %s scoring, %s per duel", r.Schedule, len(r.Standings), r.Scoring, each)
		if len(r.Standings) >= groupSize {
			played += ", " + text.Count(r.Groups, "group", "groups") + " per entrant"
		}
	}
	if r.PlayedBy != "" {
		played += ", with the " + r.PlayedBy
	}
	return played + "; ranked by " + strings.Join(append([]string{r.RankedBy}, spell(r.Tiebreaks)...), ", then ") + "."
}
