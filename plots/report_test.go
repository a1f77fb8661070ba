package plots

import (
	"encoding/base64"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func writeReport(t *testing.T, report Report) string {
	t.Helper()
	var page strings.Builder
	if err := report.Write(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestReport(t *testing.T) {
	page := writeReport(t, galleryReport())
	for _, markup := range []string{"<b>", "<script", "\x1b", "\u202e", "\xff", "://", "ZgotmplZ"} {
		if strings.Contains(page, markup) {
			t.Errorf("the page holds %q", markup)
		}
	}
	var order []int
	for _, part := range []string{"The best entry won", "GLMDSS", "<table", "大輝</td>", "<img", "Settings", "--field &#39;&lt;b&gt;.csv&#39;"} {
		order = append(order, strings.Index(page, part))
	}
	if order[0] < 0 || !slices.IsSorted(order) {
		t.Errorf("the parts are missing or out of order: %v", order)
	}

	sources := regexp.MustCompile(`(?:src|srcset|href)="([^"]*)"`).FindAllStringSubmatch(page, -1)
	if len(sources) != 2*len(gallery()) {
		t.Fatalf("%d images, want a wide and a narrow one of each of %d charts", len(sources), len(gallery()))
	}
	for _, source := range sources {
		svg, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(html.UnescapeString(source[1]), "data:image/svg+xml;base64,"))
		if err != nil || len(svgText(t, svg)) == 0 {
			t.Errorf("an image is not an embedded chart: %v", err)
		}
	}
}

func TestReportLeavesOutEmptyParts(t *testing.T) {
	page := writeReport(t, Report{Title: "Only a title", Sections: []Section{{Heading: "Nothing"}}})
	if strings.Contains(page, "<h2>") || !strings.Contains(page, "<h1>Only a title</h1>") {
		t.Error(page)
	}
}

func TestReportFindingsStayText(t *testing.T) {
	page := writeReport(t, Report{Sections: []Section{{Findings: []Fact{{"<b>", "p < 1"}}}}})
	if !strings.Contains(page, "<dt>&lt;b&gt;</dt><dd>p &lt; 1</dd>") {
		t.Error(page)
	}
}

func TestReportAlignsNumbersRight(t *testing.T) {
	ragged := Table{Header: []string{"name", "score"}, Rows: [][]string{{"7", "−1.5"}, {"even", "", "80%"}}}
	if got := numberColumns(ragged); !slices.Equal(got, []bool{false, true, true}) {
		t.Errorf("got %v", got)
	}
	page := writeReport(t, Report{Sections: []Section{{Tables: []Table{ragged}}}})
	if strings.Count(page, `class="number`) != 4 {
		t.Error(page)
	}
}

func TestReportPassesOnAChartsError(t *testing.T) {
	err := Report{Sections: []Section{{Figures: []Figure{{}}}}}.Write(io.Discard)
	if err == nil || err.Error() != "there is no chart" {
		t.Errorf("got %v", err)
	}
}
