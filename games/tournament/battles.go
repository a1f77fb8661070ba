package tournament

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

var battleHeadings = []string{"season", "a", "b", "score_a", "score_b", "division"}

// ReadBattles returns the valid and the invalid rows of a table with the
// headings season, a, b, score_a, score_b and, if it has divisions, division.
// A table with no valid row, or over 90% invalid, is an error.
func ReadBattles(file *roster.File) (battles []Battle, rejected []roster.Rejection, err error) {
	rows, err := file.Table(battleHeadings...)
	if err != nil {
		if rows, err = file.Table(battleHeadings[:5]...); err != nil {
			return nil, nil, err
		}
	}
	rejected = []roster.Rejection{}
	for _, row := range rows {
		if battle, err := parseBattle(row.Cells); err != nil {
			rejected = append(rejected, roster.Rejection{Line: row.Line, Reason: err.Error()})
		} else {
			battles = append(battles, battle)
		}
	}
	switch {
	case len(rows) == 0:
		return nil, nil, fmt.Errorf("%s has no battle under its header", file.Name())
	case 10*len(battles) < len(rows):
		return nil, nil, fmt.Errorf("%s: %d of %s cannot be read; the first is line %d: %s",
			file.Name(), len(rejected), text.Count(len(rows), "row", "rows"), rejected[0].Line, rejected[0].Reason)
	}
	return battles, rejected, nil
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

// A season is a number, perhaps with its word before it or a spreadsheet's
// zeros after. Other words, such as "spring 2", would not say what came first.
var seasonPattern = regexp.MustCompile(`^(?i:season|s|week|w|round|r)? ?#?(\d{1,9})(?:\.0*)?$`)

func parseSeason(cell string) (int, error) {
	found := seasonPattern.FindStringSubmatch(cell)
	if found == nil {
		return 0, fmt.Errorf("season %s is not a whole number; number the seasons in the order played", text.Quote(cell))
	}
	return strconv.Atoi(found[1])
}

func parseScore(heading, cell string) (float64, error) {
	if cell == "" {
		return 0, fmt.Errorf("%s is empty; write 0 for no score", heading)
	}
	score, err := strconv.ParseFloat(cell, 64)
	// ParseFloat also takes "inf", hexadecimal and underscores, which no one means as a score.
	if err != nil || strings.Trim(cell, "0123456789.eE+-") != "" {
		return 0, fmt.Errorf("%s %s is not a number", heading, text.Quote(cell))
	}
	return score, nil
}
