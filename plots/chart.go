// Package plots draws charts and HTML reports from plain data. It knows nothing
// of games and runs nothing.
//
// There are five kinds of chart: [Lines], [Areas], [Bars], [Boxes] and [HeatMap].
// [Panels] stacks them, and [Sized] sets a picture's size. All share one colour-blind-safe style. The same data
// gives the same bytes, as PNG, SVG or PDF, on one kind of CPU. On another, gonum
// may round a position differently, and so shade some pixels or print some last digits otherwise.
//
// A value that is NaN or infinite is missing, and leaves a gap. A chart with
// nothing to show draws its frame and says so. Only data of the wrong shape is
// an error. Labels may hold any text, and are cut short where they do not fit.
// PNG and PDF have Latin, Greek and Cyrillic letters. They set Hebrew backwards
// and spell other letters out, as U+5927, which [Warning] tells of. SVG and
// reports leave every script to the reader's fonts.
package plots

// A Chart is a [Lines], [Areas], [Bars], [Boxes], [HeatMap], [Panels] or [Sized].
type Chart interface {
	// panels lays the chart out for a page.
	panels(page) ([]panel, error)
}

// An Axis describes one direction of a chart. It spans the data, and has whole
// ticks when the data are whole numbers.
type Axis struct {
	Label   string
	Include []float64 // values to span besides the data, such as 0 and 1 for a share
	Percent bool      // label 0.25 as 25%
	// Log spaces values by their logarithms, in Lines, Boxes and Bars that are
	// Points. Values of 0 or less are left out, and the legend says so.
	Log bool
}

// A Series is a named run of values.
type Series struct {
	Name      string    // in the legend; a series without one is left out of it
	X         []float64 // for Lines, where each value lies; nil means the chart's At
	Y         []float64
	Low, High []float64 // an optional band or interval around Y
	Band      string    // what Low and High are, for the legend: "95% interval"
}

// A Level is a labelled value to read the data against, such as a target or an even score.
type Level struct {
	Name  string
	Value float64
}

// Lines charts how values change along an axis, each with an optional band.
type Lines struct {
	Title  string
	X, Y   Axis
	At     []float64 // the x of each value; nil means 0, 1, 2…
	Series []Series
	Levels []Level
}

// Areas charts what a whole is made of along an axis. The first part is lowest.
type Areas struct {
	Title   string
	X, Y    Axis
	At      []float64 // the x of each value, rising; nil means 0, 1, 2…
	Parts   []Series  // only Name and Y count; Y is never negative
	Ordered bool      // the parts form a scale, as towns do, and are shaded along one
}

// Bars compares values by category, each with an optional interval. Several
// series stand side by side. The chart lies on its side, first category on top,
// when that is how the names fit.
type Bars struct {
	Title  string
	X, Y   Axis     // X labels the categories and Y the values, whichever way up
	Names  []string // the categories
	Series []Series // each has a Y for every name
	Levels []Level
	Points bool // draw dots, not bars, so the axis need not start at zero
}

// Boxes compares samples by category, and is laid out as [Bars] is. A box spans
// the quartiles, with a line at the median. Its whiskers reach the last values
// within 1.5 of its lengths, and those beyond are dots.
type Boxes struct {
	Title  string
	X, Y   Axis     // X labels the categories and Y the values, whichever way up
	Names  []string // the categories
	Series []Samples
}

// Samples are a named sample of values for each category of [Boxes].
type Samples struct {
	Name   string
	Values [][]float64
}

// A HeatMap colours a table of values: blue above zero, orange below it.
type HeatMap struct {
	Title         string
	X, Y          Axis        // label the columns and the rows
	Columns, Rows []string    // their names; nil numbers them from 1
	Values        [][]float64 // by row, first on top
	Scale         Axis        // the colour bar
	// Sequential spreads the colours, from dark to light, over the values' own
	// range instead. It suits values for which zero is nothing special.
	Sequential bool
}

// Panels stacks charts in one picture, first on top, with their sides aligned.
type Panels []Chart

// Sized draws a chart on a page of a given size, in points of 1/72 inch. Text
// keeps its size, and the frames take the room that is left; if that is too
// little, the page is higher than asked. A side of 0 is left as usual.
// Within [Panels], and on a phone, the size is ignored.
type Sized struct {
	Chart         Chart
	Width, Height float64
}

// A Figure is a chart with a name for its file and a caption for a report.
type Figure struct {
	Name    string // without an extension: "fitness"
	Caption string
	Chart   Chart
}
