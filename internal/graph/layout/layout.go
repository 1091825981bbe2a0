// Package layout arranges boxes in columns, so that arrows run from left to right, cross seldom and pass through no box.
//
// It is the layered method in its four steps: rank the boxes, give each long arrow a lane in the columns that it
// crosses, order each column, and move each slot towards its neighbours. It knows one level alone. What is in a box
// is arranged first, on its own, and arrows that leave a level get lanes to its sides.
package layout

// The measures of an arrangement, in pixels.
const (
	// RowGap is the room between two boxes of a column, and laneGap that beside a lane.
	RowGap, laneGap = 12, 7
	// BandGap is the room between bands, and between the columns of a band without arrows.
	BandGap = 14
	// The room between columns grows with their height, so that arrows do not get too steep.
	LeastColumnGap = 44
	MostColumnGap  = 260
	HeightPerGap   = 7
)

// A Box is something to place.
type Box struct {
	Width, Height int
	// Entered and Left say that arrows come to it from outside the level, and go from it to there.
	Entered, Left bool
}

// An Arrow joins two boxes, which it names by their indexes. Heavy ones are the last to be turned backwards.
type Arrow struct{ From, To, Weight int }

// A Plan is an arrangement. Its origin is at the top left.
type Plan struct {
	Width, Height int
	// Bands lie one under another, and no arrow leads from one to another.
	Bands []*Band
	// Boxes has the slot of each box.
	Boxes []*Slot
	// Routes has the lanes of each arrow, in the order in which it passes them.
	Routes []Route
	// Entries and Exits have for each box the lanes between it and the left and the right side, the nearest first.
	Entries, Exits [][]*Slot
}

// A Route is the way of an arrow. A backward one turns after its first box and before its last.
type Route struct {
	Lanes    []*Slot
	Backward bool
}

// A Band is a connected part of a level, or else a table of the boxes that no arrow touches.
type Band struct {
	Columns []*Column
	Table   bool
}

// A Column has its slots from the top down.
type Column struct {
	X, Width int
	Slots    []*Slot
}

// A Slot is the place of a box, which is centred in its column, or a lane, which has no size.
type Slot struct {
	Column *Column
	// Y is the middle.
	Y, Width, Height int

	rank, order int
	y           float64
	// neighbours are the slots that arrows join it to: in the column before, and in the one after.
	neighbours [2][]*Slot
}

// X returns the left side of a box.
func (s *Slot) X() int { return s.Column.X + (s.Column.Width-s.Width)/2 }

func (s *Slot) isLane() bool { return s.Height == 0 }

// Arrange gives the same plan for the same input. No two arrows may have the same ends.
func Arrange(boxes []Box, arrows []Arrow) *Plan {
	p := &Plan{Routes: make([]Route, len(arrows)), Entries: make([][]*Slot, len(boxes)), Exits: make([][]*Slot, len(boxes))}
	for i, rank := range ranks(len(boxes), arrows) {
		p.Boxes = append(p.Boxes, &Slot{Width: boxes[i].Width, Height: boxes[i].Height, rank: rank})
	}
	var loose []*Slot
	router := router{Plan: p, boxes: boxes, arrows: arrows, spare: maxLanes}
	for _, part := range parts(len(boxes), arrows) {
		if first := part.boxes[0]; len(part.arrows) == 0 && !boxes[first].Entered && !boxes[first].Left {
			loose = append(loose, p.Boxes[first])
			continue
		}
		band := router.route(part)
		band.order()
		band.align()
		p.add(band)
	}
	if len(loose) > 0 {
		p.add(table(loose, p.Width))
	}
	return p
}

// add puts a band, whose slots have their heights among themselves, under the others.
func (p *Plan) add(band *Band) {
	if len(p.Bands) > 0 {
		p.Height += BandGap
	}
	first := band.Columns[0].Slots[0]
	top, bottom := first.Y, first.Y
	for _, column := range band.Columns {
		for _, s := range column.Slots {
			top, bottom = min(top, s.Y-s.Height/2), max(bottom, s.Y+s.Height/2)
			column.Width = max(column.Width, s.Width)
		}
	}
	x, gap := 0, min(max((bottom-top)/HeightPerGap, LeastColumnGap), MostColumnGap)
	if band.Table {
		gap = BandGap
	}
	for _, column := range band.Columns {
		column.X, x = x, x+column.Width+gap
		for _, s := range column.Slots {
			s.Column, s.Y = column, s.Y-top+p.Height
		}
	}
	p.Bands, p.Width, p.Height = append(p.Bands, band), max(p.Width, x-gap), p.Height+bottom-top
}
