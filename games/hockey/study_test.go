package hockey

import (
	"reflect"
	"testing"

	"github.com/contender/contender/games/hockey/internal/teams"
)

var small = mustOpen(Rules{Total: 39, MinSkill: 1, MaxSkill: 5, Margin: 2, Pairs: 1, Coach: autoName})

func TestCirclesAgreeWithBruteForce(t *testing.T) {
	l, _ := small.lineTable()
	beats := func(x, y int) bool { return l.net(x, y) > l.net(y, x) }
	var all, ofTeams float64
	for x := range l.lines {
		for y := range x {
			for z := range x {
				if beats(x, y) && beats(y, z) && beats(z, x) {
					if all++; teams.Total(l.lines[x][:])+teams.Total(l.lines[y][:])+teams.Total(l.lines[z][:]) == small.rules.Total {
						ofTeams++
					}
				}
			}
		}
	}
	r, err := small.studyCircles(t.Context(), 1, 2)
	if want := []float64{126, all, ofTeams}; err != nil || ofTeams == 0 || !reflect.DeepEqual(r.figures[:3], want) {
		t.Errorf("lines, circles and team circles are %v, %v; want %v", r.figures, err, want)
	}
}

func TestAnEvenLineIsBestAway(t *testing.T) {
	r, err := standard.studyLines(t.Context(), 1, 1)
	if err != nil || r.sections[0].Rows[0][3] != "6 6 6 6 6" {
		t.Errorf("the best lines are %v, %v", r.sections, err)
	}
}

func TestStudiesReportTheirFiguresOnAnyWorkers(t *testing.T) {
	for _, g := range []*game{small, mustOpen(variants[3])} {
		for _, study := range g.Studies() {
			one, err := study.Run(t.Context(), 1, 1)
			three, _ := study.Run(t.Context(), 1, 3)
			if err != nil || len(one.Figures) != len(study.Figures) || !reflect.DeepEqual(one, three) {
				t.Errorf("%s gives %v, %v, and on three workers %v", study.Name, one.Figures, err, three.Figures)
			}
		}
	}
	for _, study := range mustOpen(variants[1]).Studies()[:3] { // those that try every line or team
		if _, err := study.Run(t.Context(), 1, 1); err == nil {
			t.Errorf("%s does not refuse 31 skills", study.Name)
		}
	}
}
