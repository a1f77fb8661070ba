package hockey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// Teams and lines are as the coaches take them.
type (
	team = coach.Team
	line = coach.Line
)

const (
	lineSize  = coach.LineSize
	lineCount = coach.LineCount
	teamSize  = coach.TeamSize
	topSkill  = coach.TopSkill
)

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
	Pairs    int `rule:"pairs" help:"pairs of games per series"`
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
