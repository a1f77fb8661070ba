package hockey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A team is split into three lines of five. The coaches are built on that
// shape, so it is not a parameter.
const (
	lineSize  = 5
	lineCount = 3
	teamSize  = lineSize * lineCount
)

// topSkill is the highest skill that rules may allow.
const topSkill = 30

// The values of Rules.Coach.
const (
	autoName  = "auto"
	fastName  = "fast"
	exactName = "exact"
)

// Rules are the numbers of the game, and who coaches it.
type Rules struct {
	Total    int `rule:"total" help:"what a team's 15 skills add up to"`
	MinSkill int `rule:"min_skill" help:"a player's least skill"`
	MaxSkill int `rule:"max_skill" help:"a player's greatest skill, 30 at most"`
	Margin   int `rule:"margin" help:"how much better a player must be to score"`
	Pairs    int `rule:"pairs" help:"pairs of games in a series"`
	// Coach is "fast", "exact", or "auto", under which Play uses the fast coach
	// and Expect the exact one.
	Coach string `rule:"coach" help:"fast, exact, or auto: fast in tournaments and searches, exact in final scores"`
}

// DefaultRules returns the rules of the course in which the game was set.
func DefaultRules() Rules {
	return Rules{Total: 90, MinSkill: 1, MaxSkill: 11, Margin: 3, Pairs: 100, Coach: autoName}
}

// checked returns the rules in canonical form, or says why they cannot be played.
func (r Rules) checked() (Rules, error) {
	for _, err := range []error{
		limit.Check("min_skill", r.MinSkill, 0, topSkill),
		limit.Check("max_skill", r.MaxSkill, r.MinSkill, topSkill),
		limit.Check(fmt.Sprintf("with skills from %d to %d, total", r.MinSkill, r.MaxSkill), r.Total, teamSize*r.MinSkill, teamSize*r.MaxSkill),
		limit.Check("margin", r.Margin, 1, topSkill),
		limit.Check("pairs", r.Pairs, 1, limit.Repeats),
	} {
		if err != nil {
			return r, err
		}
	}
	r.Coach = strings.ToLower(r.Coach)
	if coaches := []string{autoName, fastName, exactName}; !slices.Contains(coaches, r.Coach) {
		return r, text.Unknown("coach", r.Coach, coaches)
	}
	return r, nil
}

// A team is its players' skills, strongest first.
type team [teamSize]uint8

// A line is five players' skills, strongest first unless it has been arranged.
type line [lineSize]uint8

// A lineup is a team split into lines. Away's are in the order it sends them.
type lineup [lineCount]line

// A score is the goals of a round or of a game.
type score struct{ home, away int }

func (s score) net() int { return s.home - s.away }

func (s score) plus(t score) score { return score{s.home + t.home, s.away + t.away} }

// better reports whether home prefers s to t: for its net goals, or failing
// that for the goals it scores.
func (s score) better(t score) bool {
	return s.net() > t.net() || s.net() == t.net() && s.home > t.home
}

// faceOff plays one position: a player scores who is better by the margin.
func (r *Rules) faceOff(home, away uint8) score {
	switch lead := int(home) - int(away); {
	case lead >= r.Margin:
		return score{home: 1}
	case -lead >= r.Margin:
		return score{away: 1}
	}
	return score{}
}

// round plays two lines as they stand.
func (r *Rules) round(home, away line) score {
	var goals score
	for position := range home {
		goals = goals.plus(r.faceOff(home[position], away[position]))
	}
	return goals
}

// arrange returns home's line in its best order against away's, by trying all 120.
func (r *Rules) arrange(home, away line) line {
	best := home
	var try func(position int)
	try = func(position int) {
		if position == lineSize && r.round(home, away).better(r.round(best, away)) {
			best = home
		}
		for other := position; other < lineSize; other++ {
			home[position], home[other] = home[other], home[position]
			try(position + 1)
			home[position], home[other] = home[other], home[position]
		}
	}
	try(0)
	return best
}

// rounds plays a game in which home answers away's first line with home[answer].
// It returns home's lines as they were sent and arranged, and the score.
//
// Away's second line gives its third away, so home then takes the better of its
// two ways to finish, and the order of those two lines makes no difference.
func (r *Rules) rounds(home, away lineup, answer int) (lineup, score) {
	send := func(order ...int) (sent lineup, goals score) {
		for round, i := range order {
			sent[round] = r.arrange(home[i%lineCount], away[round])
			goals = goals.plus(r.round(sent[round], away[round]))
		}
		return sent, goals
	}
	sent, goals := send(answer, answer+1, answer+2)
	if other, otherGoals := send(answer, answer+2, answer+1); otherGoals.better(goals) {
		return other, otherGoals
	}
	return sent, goals
}
