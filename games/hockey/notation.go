package hockey

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/teams"
	"github.com/contender/contender/internal/text"
)

// Parse reads 15 skills in any order, a mix, or a manager's name.
func (g *game) Parse(notation string) (Entry, error) {
	notation = strings.TrimFunc(notation, separates)
	name := strings.NewReplacer("−", "-", "_", "-", " ", "-").Replace(strings.ToLower(notation))
	switch {
	case name == "+3/-2":
		return Entry{g.teams.Numbered(0), named(counterName)}, nil
	case slices.Contains(players, name):
		return Entry{g.teams.Numbered(0), named(name)}, nil
	case strings.HasPrefix(name, mixName):
		return g.parseMix(strings.ToLower(notation)[len(mixName):])
	case notation != "" && !strings.ContainsFunc(notation, unicode.IsDigit):
		return Entry{}, fmt.Errorf("has no skills: %w", text.Unknown("manager", notation, players))
	}
	t, err := g.parseTeam(notation)
	return Entry{team: t}, err
}

// Format implements games.Game.
func (g *game) Format(entry Entry) string { return entry.String() }

// String returns the entry in canonical notation: for a team, its skills
// strongest first, with commas.
func (e Entry) String() string {
	if e.manager != nil {
		return e.manager.String()
	}
	return coach.Spell(e.team[:], ",")
}

// separates reports whether r may stand between skills. People group them into
// lines with brackets, bars and slashes.
func separates(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;|/()[]{}"'，、`, r)
}

func (g *game) parseTeam(notation string) (team, error) {
	// A dash separates skills only if nothing else does; otherwise it is a minus sign.
	words := strings.TrimFunc(notation, separates)
	if !strings.ContainsFunc(words, separates) && !strings.HasPrefix(words, "-") && !strings.Contains(words, "--") {
		words = strings.ReplaceAll(words, "-", ",")
	}
	var t team
	count := 0
	for word := range strings.FieldsFuncSeq(words, separates) {
		skill, err := g.parseSkill(word)
		if err != nil {
			return team{}, fmt.Errorf("player %d: %w", count+1, err)
		}
		if count < teamSize {
			t[count] = skill
		}
		count++
	}
	if count != teamSize {
		return team{}, fmt.Errorf("has %s, but a team has %d", text.Count(count, "skill", "skills"), teamSize)
	}
	if sum := teams.Total(t[:]); sum != g.rules.Total {
		return team{}, fmt.Errorf("skills add up to %d, but must add up to %d", sum, g.rules.Total)
	}
	return t.Sorted(), nil
}

// parseSkill reads a whole number, which a spreadsheet may have written as 7.0.
func (g *game) parseSkill(word string) (uint8, error) {
	whole, decimals, _ := strings.Cut(word, ".")
	skill, err := strconv.Atoi(whole)
	if err != nil || strings.Trim(decimals, "0") != "" || skill < g.rules.MinSkill || skill > g.rules.MaxSkill {
		return 0, fmt.Errorf("skill %s is not a whole number from %d to %d", text.Quote(word), g.rules.MinSkill, g.rules.MaxSkill)
	}
	return uint8(skill), nil
}
