package hockey

import (
	"context"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// A circleKind is one meaning of "three lines that beat each other in a circle".
type circleKind struct {
	name  string
	leads [][]int8           // positive where one line beats another
	third func(x, y int) set // the lines that may join x and y
}

// A set has a bit for each line of a lineTable.
type set []uint64

func (l lineTable) set() set { return make(set, (len(l.lines)+63)/64) }

func (s set) add(i int) { s[i/64] |= 1 << (i % 64) }

// studyCircles counts, among all lines, the threes that beat each other in a circle.
func (g *game) studyCircles(ctx context.Context, _ games.Seed, workers int) (report, error) {
	l, err := g.lineTable()
	if err != nil {
		return report{}, err
	}
	section := games.Section{
		Title:  "Three lines that beat each other in a circle",
		Header: []string{"kind", "circles", "X", "Y", "Z", "X over Y", "Y over Z", "Z over X"},
		Notes: []string{
			fmt.Sprintf("Counts are exact, over all %d lines. Each example is a circle whose least lead is greatest.", len(l.lines)),
			"A line beats another if it has more goals over two rounds, one at home and one away. In the last kind it must win the away round by itself.",
		},
	}
	figures := []float64{float64(len(l.lines))}
	for _, kind := range g.circleKinds(l) {
		count, example, err := l.circles(ctx, kind, 1, workers)
		for least, found := 2, count; err == nil && found > 0; least++ {
			var clearer [3]int
			if found, clearer, err = l.circles(ctx, kind, least, workers); found > 0 {
				example = clearer
			}
		}
		if err != nil {
			return report{}, err
		}
		row := []string{kind.name, strconv.Itoa(count), "", "", "", "", "", ""}
		for i := 0; count > 0 && i < len(example); i++ {
			row[2+i], row[5+i] = l.lines[example[i]].String(), strconv.Itoa(int(kind.leads[example[i]][example[(i+1)%3]]))
		}
		section.Rows, figures = append(section.Rows, row), append(figures, float64(count))
	}
	return report{[]games.Section{section}, figures}, nil
}

func (g *game) circleKinds(l lineTable) []circleKind {
	all := l.set()
	totals, ofTotal := make([]int, len(l.lines)), map[int]set{}
	for sum, lines := range l.byTotal() {
		ofTotal[sum] = l.set()
		for _, i := range lines {
			totals[i] = sum
			ofTotal[sum].add(i)
			all.add(i)
		}
	}
	average := g.rules.averageTotal()
	overBoth := l.leads(func(x, y int) int { return l.net(x, y) - l.net(y, x) })
	anyLine := func(int, int) set { return all }
	return []circleKind{
		{"any lines", overBoth, anyLine},
		{"lines that make one team", overBoth, func(x, y int) set { return ofTotal[g.rules.Total-totals[x]-totals[y]] }},
		{fmt.Sprintf("lines that each add up to %d", average), overBoth, func(x, y int) set {
			if totals[x] == average && totals[y] == average {
				return ofTotal[average]
			}
			return nil
		}},
		{"winning even away", l.leads(func(x, y int) int { return -l.net(y, x) }), anyLine},
	}
}

func (l lineTable) leads(lead func(x, y int) int) [][]int8 {
	leads := make([][]int8, len(l.lines))
	for x := range leads {
		leads[x] = make([]int8, len(l.lines))
		for y := range leads[x] {
			leads[x][y] = int8(lead(x, y))
		}
	}
	return leads
}

// circles counts the circles in which every lead is at least least, and returns one of them.
func (l lineTable) circles(ctx context.Context, kind circleKind, least, workers int) (count int, example [3]int, err error) {
	n := len(l.lines)
	beats, losesTo := make([]set, n), make([]set, n)
	for x := range n {
		beats[x], losesTo[x] = l.set(), l.set()
	}
	// A circle is counted from its first line, so only later lines may close it.
	for x, leads := range kind.leads {
		for y, lead := range leads {
			if int(lead) >= least {
				if beats[x].add(y); x > y {
					losesTo[y].add(x)
				}
			}
		}
	}
	counts, examples := make([]int, n), make([][3]int, n)
	err = parallel.Do(ctx, workers, n, func(x int) error {
		for y := x + 1; y < n; y++ {
			if int(kind.leads[x][y]) < least {
				continue
			}
			allowed := kind.third(x, y)
			for w := x / 64; w < len(allowed); w++ {
				if thirds := allowed[w] & beats[y][w] & losesTo[x][w]; thirds != 0 {
					counts[x] += bits.OnesCount64(thirds)
					examples[x] = [3]int{x, y, 64*w + bits.TrailingZeros64(thirds)}
				}
			}
		}
		return nil
	})
	for x := range n {
		if counts[x] > 0 {
			count, example = count+counts[x], examples[x]
		}
	}
	return count, example, err
}
