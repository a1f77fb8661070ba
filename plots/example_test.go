package plots_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"strings"

	"github.com/contender/contender/plots"
)

func ExampleWrite() {
	chart := plots.Lines{
		Title: "Fitness by generation",
		X:     plots.Axis{Label: "Generation"},
		Y:     plots.Axis{Label: "Matches won", Percent: true},
		Series: []plots.Series{
			{Name: "best", Y: []float64{0.62, 0.78, 0.85, 0.91}},
			{Name: "mean", Y: []float64{0.41, 0.55, 0.68, 0.74}},
		},
	}
	var file bytes.Buffer
	if err := plots.Write(&file, chart, "png"); err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Width, "pixels wide")
	// Output: 1200 pixels wide
}

func ExampleReport() {
	standings := plots.Bars{
		Title:  "Standings",
		Y:      plots.Axis{Label: "Wins"},
		Names:  []string{"even", "top-heavy", "all-in"},
		Series: []plots.Series{{Y: []float64{2, 1, 0}}},
	}
	report := plots.Report{
		Title:    "Club night",
		Summary:  "The even spread won both of its matches.",
		Sections: []plots.Section{{Heading: "Charts", Figures: []plots.Figure{{Chart: standings}}}},
		Command:  "contender tournament blotto entries.csv --seed 1",
	}
	var page strings.Builder
	if err := report.Write(&page); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(page.String(), "<img "), "chart embedded")
	// Output: 1 chart embedded
}
