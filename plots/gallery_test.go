package plots

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

var galleryFolder = flag.String("gallery", "", "keep every kind of chart and a report in this `folder`, to look at")

// hostile is text that has broken charts and pages.
var hostile = []string{
	"Chloé", "Björn", "大輝", "<b>x</b> & \"y\"", "=1+1", "\x1b[31mred\x00", "Ωμέγα Жук", "]]><script>alert(1)</script>",
	strings.Repeat("a very long name ", 400) + "(2)", "two\nlines \u202e\xff", "🚀", "",
}

func tabulate(n int, f func(i int) float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func table(rows, columns int, f func(i, j int) float64) [][]float64 {
	values := make([][]float64, rows)
	for i := range values {
		values[i] = tabulate(columns, func(j int) float64 { return f(i, j) })
	}
	return values
}

func numberedNames(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i+1)
	}
	return names
}

// climb returns a noisy series that rises to top, with a band.
func climb(random *rand.Rand, name string, n int, top float64) Series {
	y := tabulate(n, func(i int) float64 {
		return top*(1-0.6*math.Exp(-5*float64(i)/float64(n))) + 0.008*top*random.NormFloat64()
	})
	return Series{
		Name: name, Y: y, Band: "95% interval",
		Low:  tabulate(n, func(i int) float64 { return y[i] - 0.05*top }),
		High: tabulate(n, func(i int) float64 { return y[i] + 0.05*top }),
	}
}

// shares returns parts that drift and always add up to total.
func shares(names []string, n int, total float64) []Series {
	weight := func(part, i int) float64 { return 1.1 + math.Sin(float64(part*part+1)*(1+0.7*float64(i)/float64(n))) }
	parts := make([]Series, len(names))
	for i := range n {
		sum := 0.0
		for part := range parts {
			sum += weight(part, i)
		}
		for part := range parts {
			parts[part].Name = names[part]
			parts[part].Y = append(parts[part].Y, total*weight(part, i)/sum)
		}
	}
	return parts
}

// gallery returns a chart of every kind, then the awkward ones.
func gallery() []Figure {
	random := rand.New(rand.NewPCG(1, 2))
	generation, nan := Axis{Label: "Generation"}, math.NaN()
	cycle := func(i, j int) float64 { return math.Sin(float64(i-j)/6) * 0.8 }
	duel := func(i, j int) float64 {
		if i == j {
			return nan
		}
		return math.Sin(float64(j*j - i*i))
	}
	var many []Series
	for i, name := range hostile {
		many = append(many, Series{Name: name, Y: climb(random, "", 12, float64(1000*(i+1))).Y})
	}
	noise := rand.New(rand.NewPCG(3, 4))
	sample := func(middle float64) []float64 {
		return tabulate(30, func(int) float64 { return middle * math.Exp(0.4*noise.NormFloat64()) })
	}
	boxes := Boxes{Title: "Fitness by population", X: Axis{Label: "Population"}, Y: Axis{Label: "Fitness"}, Names: []string{"10", "100", "1000"}, Series: []Samples{
		{"elite 0", [][]float64{sample(1), sample(2), nil}}, {"elite 1", [][]float64{{2}, sample(3), sample(4)}}}}
	logs := Lines{Title: "Error by population", X: Axis{Label: "Population", Log: true}, Y: Axis{Label: "Error", Log: true}, At: []float64{0, 10, 30, 100, 300, 1000},
		Series: []Series{{Name: "elite 0", Y: []float64{1, 0.5, 0.1, 0.02, 0.004, 0.001}, Low: []float64{1, 0.3, 0.05, 0.01, 0.001, -0.001}, High: []float64{1, 0.7, 0.15, 0.03, 0.007, 0.003}}}}
	grid := HeatMap{Title: "Fitness by two settings", X: Axis{Label: "Population"}, Y: Axis{Label: "Elite"}, Scale: Axis{Label: "Fitness"}, Sequential: true,
		Values: table(3, 4, func(i, j int) float64 { return 0.85 + 0.005*float64((i+1)*j) })}
	return []Figure{
		{Name: "panels", Caption: "Fitness above the yardstick.", Chart: Panels{
			Lines{Title: "Fitness by generation", X: generation, Y: Axis{Label: "Score a match"},
				Series: []Series{{Name: "best", Y: climb(random, "", 120, 0.9).Y}, climb(random, "mean", 120, 0.6)}},
			Lines{Title: "Against a fixed yardstick", X: generation, Y: Axis{Label: "Matches won", Percent: true, Include: []float64{0, 1}},
				Series: []Series{{Name: "champion", Y: climb(random, "", 120, 0.8).Y}}, Levels: []Level{{"even", 0.5}}},
		}},
		{Name: "arms", Chart: Lines{Title: "Missiles a ship", X: Axis{Label: "Mating events"}, Y: Axis{Label: "Slots"},
			At:     tabulate(101, func(i int) float64 { return float64(100 * i) }),
			Series: []Series{climb(random, "shield factor 1", 101, 17), climb(random, "shield factor 2", 101, 13), climb(random, "shield factor 4", 101, 10)}}},
		{Name: "gap", Chart: Lines{Title: "Edge of the best reply", X: Axis{Label: "Iteration"}, Y: Axis{Label: "Edge"},
			Series: []Series{{Y: []float64{0.9, 0.4, 0.1, nan, 0.02, 0.004, 0.0007}}}, Levels: []Level{{"target", 0.001}}}},
		{Name: "systems", Chart: Areas{Title: "What ships are made of", X: generation, Y: Axis{Label: "Slots a ship"},
			Parts: shares([]string{"guns", "lasers", "missiles", "drives", "shields"}, 100, 20)}},
		{Name: "towns", Chart: Areas{Title: "Soldiers by town", X: generation, Y: Axis{Label: "Share of soldiers", Percent: true},
			Parts: shares(numberedNames("town %d", 13), 1000, 1), Ordered: true}},
		{Name: "champions", Chart: HeatMap{Title: "Champions against each other", X: Axis{Label: "Opponent's generation"}, Y: generation,
			Values: table(100, 100, cycle), Scale: Axis{Label: "Wins minus losses a match"}}},
		{Name: "head-to-head", Chart: HeatMap{Title: "Head to head", Rows: hostile[:10], Columns: hostile[:10], Values: table(10, 10, duel),
			Scale: Axis{Label: "Row's edge", Percent: true, Include: []float64{-1, 1}}}},
		{Name: "entry", Chart: Bars{Title: "An entry against its field", X: Axis{Label: "Town"}, Y: Axis{Label: "Soldiers"}, Names: numberedNames("%d", 10),
			Series: []Series{{Name: "entry", Y: []float64{0, 6, 7, 12, 12, 21, 3, 32, 3, 4}}, climb(random, "field", 10, 14)}}},
		{Name: "standings", Chart: Bars{Title: "Standings", Y: Axis{Label: "Net goals"}, Names: hostile,
			Series: []Series{{Y: tabulate(len(hostile), func(i int) float64 { return float64(9000 - 1100*i) })}}}},
		{Name: "sweep", Chart: Bars{Title: "Final values by starting range", X: Axis{Label: "Starting range"}, Y: Axis{Label: "Slots a ship"}, Points: true,
			Names: []string{"4", "8", "12", "16", "20"}, Series: []Series{climb(random, "guns", 5, 6), climb(random, "missiles", 5, 11)}}},
		{Name: "boxes", Chart: boxes},
		{Name: "logs", Chart: logs},
		{Name: "grid", Chart: grid},
		{Name: "column", Chart: Sized{Chart: Panels{logs, boxes, grid}, Width: 240, Height: 600}},

		{Name: "many-lines", Chart: Lines{Title: hostile[8], X: Axis{Label: hostile[8]}, Y: Axis{Label: hostile[8]}, Series: many}},
		{Name: "many-parts", Chart: Areas{Title: "Two hundred towns", X: generation, Parts: shares(numberedNames("town %d", 200), 30, 1000)}},
		{Name: "many-bars", Chart: Bars{Title: "Many entrants", Names: numberedNames("entrant %d", 2000), Series: []Series{climb(random, "score", 2000, 5)}}},
		{Name: "many-cells", Chart: HeatMap{Title: "Fifty entrants", Rows: numberedNames("entrant %d", 50), Columns: numberedNames("entrant %d", 50),
			Values: table(50, 50, duel), Scale: Axis{Label: "Edge"}}},
		{Name: "long", Chart: Lines{Title: "A long run", X: generation, Series: []Series{climb(random, "mean", 50_000, 1e6)}}},
		{Name: "sparse", Chart: Panels{
			Lines{Title: "Empty", X: generation, Y: Axis{Label: "Score"}},
			Lines{Title: "One point", X: generation, Series: []Series{climb(random, "mean", 1, 0.5)}},
			Lines{Title: "Flat", X: generation, Series: []Series{{Y: []float64{0.5, 0.5, 0.5}}}},
			Areas{Title: "One generation", X: generation, Parts: shares([]string{"a", "b"}, 1, 20)},
			HeatMap{Title: "One cell", Values: [][]float64{{0}}},
		}},
	}
}

func galleryReport() Report {
	entrants := Table{Caption: "Entrants", Header: []string{"place", "name", "entry", "score"}}
	for i, name := range hostile {
		entrants.Rows = append(entrants.Rows, []string{fmt.Sprint(i + 1), name[:min(len(name), 90)], "0,6,7,12,12,21,3,32,3,4", fmt.Sprint(1200.5 - 100*float64(i))})
	}
	return Report{
		Title:    "Every kind of chart",
		Summary:  "The best entry won 1,238 of its 1,349 matches, " + hostile[3],
		Result:   []Fact{{"Best entry", "GLMDSSMGLSDSMLGMLSDS16"}, {"Fitness", "0.919"}, {hostile[7], hostile[5]}},
		Sections: []Section{{Heading: "Standings", Text: hostile[:8], Tables: []Table{entrants}}, {Heading: "Charts", Figures: gallery()}},
		Settings: []Fact{{"seed", "7"}, {"field", strings.Repeat("0123456789abcdef", 4)}, {hostile[3], hostile[7]}},
		Command:  "contender evolve blotto --field '<b>.csv' --seed 7 --population 200 --generations 100",
	}
}

func TestKeepGallery(t *testing.T) {
	if *galleryFolder == "" {
		t.Skip("pass -gallery FOLDER to keep the charts")
	}
	for _, format := range Formats() {
		for _, figure := range gallery() {
			if err := Save(figure.Chart, filepath.Join(*galleryFolder, figure.Name+"."+format)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := galleryReport().Save(filepath.Join(*galleryFolder, "report.html")); err != nil {
		t.Fatal(err)
	}
}
