package tournament

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

var battleHeadings = []string{"season", "a", "b", "score_a", "score_b", "division"}

// A BattleLog is what a table of battles holds.
type BattleLog struct {
	// Layout says in one line how the file was read.
	Layout string
	// Battles are the valid rows, in the file's order. There is at least one.
	Battles []Battle
	// Rejected are the invalid rows, in the file's order.
	Rejected []roster.Rejection
	// Notes are warnings, a line each.
	Notes []string
}

// ReadBattles reads a table with the headings season, a, b, score_a, score_b
// and, if it has divisions, division. A table with no valid row, or over 90%
// invalid, is an error.
func ReadBattles(file *roster.File) (*BattleLog, error) {
	rows, layout, err := file.Table(battleHeadings...)
	if err != nil {
		if rows, layout, err = file.Table(battleHeadings[:5]...); err != nil {
			return nil, err
		}
	}
	log := &BattleLog{Layout: layout, Rejected: []roster.Rejection{}}
	for _, row := range rows {
		if battle, err := parseBattle(row.Cells); err != nil {
			log.Rejected = append(log.Rejected, roster.Rejection{Line: row.Line, Reason: err.Error()})
		} else {
			log.Battles = append(log.Battles, battle)
		}
	}
	switch {
	case len(rows) == 0:
		return nil, fmt.Errorf("%s has no battle under its header", file.Name())
	case 10*len(log.Battles) < len(rows):
		return nil, fmt.Errorf("%s: %d of %s cannot be read; the first is line %d: %s",
			file.Name(), len(log.Rejected), text.Count(len(rows), "row", "rows"), log.Rejected[0].Line, log.Rejected[0].Reason)
	}
	log.Notes = namesAlike(log.Battles)
	return log, nil
}

// namesAlike warns of names that differ only as [text.FoldName] allows, which may be one entrant's.
func namesAlike(battles []Battle) (notes []string) {
	const most = 10
	seen, firstSpelling := map[string]bool{}, map[string]string{}
	for _, b := range battles {
		for _, name := range [...]string{b.A, b.B} {
			if seen[name] {
				continue
			}
			seen[name] = true
			if first, found := firstSpelling[text.FoldName(name)]; !found {
				firstSpelling[text.FoldName(name)] = name
			} else if len(notes) < most {
				notes = append(notes, fmt.Sprintf("%s and %s are rated apart; spell them alike if they are one entrant", text.Quote(first), text.Quote(name)))
			}
		}
	}
	return notes
}

// parseBattle reads cells in the order of battleHeadings.
func parseBattle(row []string) (Battle, error) {
	var cells [6]string
	for c := range min(len(row), len(cells)) {
		cells[c] = strings.Join(strings.Fields(row[c]), " ")
	}
	season, seasonErr := parseSeason(cells[0])
	scoreA, errA := parseScore("score_a", cells[3])
	scoreB, errB := parseScore("score_b", cells[4])
	battle := Battle{Division: Division(cells[5]), Season: season, A: cells[1], B: cells[2], ScoreA: scoreA, ScoreB: scoreB}
	return battle, cmp.Or(seasonErr, errA, errB, battle.check())
}

// A season is a number, perhaps with its word before it. Other words, such as
// "spring 2", would not say what came first.
var seasonWord = regexp.MustCompile(`^(?i:season|s|week|w|round|r)? ?#?`)

func parseSeason(cell string) (int, error) {
	season, ok := parseNumber(seasonWord.ReplaceAllString(text.FoldName(cell), ""))
	if !ok || season < 0 || season >= 1e9 || season != math.Trunc(season) {
		return 0, fmt.Errorf("season %s is not a whole number; number the seasons in the order played", text.Quote(cell))
	}
	return int(season), nil
}

// parseNumber refuses "inf", hexadecimal and underscores, which ParseFloat takes but no one means.
func parseNumber(cell string) (float64, bool) {
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil && strings.Trim(cell, "0123456789.eE+-") == ""
}

func parseScore(heading, cell string) (float64, error) {
	if cell == "" {
		return 0, fmt.Errorf("%s is empty; write 0 for no score", heading)
	}
	score, ok := parseNumber(cell)
	if !ok {
		return 0, fmt.Errorf("%s %s is not a number", heading, text.Quote(cell))
	}
	return score, nil
}
