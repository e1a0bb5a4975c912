package kernel

// In a tile, byte y is row y and bit x of it is column x.
const (
	WestColumn = 0x0101010101010101
	EastColumn = WestColumn << 7
)

// TileBatch is how many tiles [Set.Spread] may take at once.
const TileBatch = 8

// Widen adds the cells of a tile that are to the left and right of some.
func Widen(cells uint64) uint64 { return cells | cells<<1&^WestColumn | cells>>1&^EastColumn }

// Heighten adds the cells of a tile that are above and below some.
func Heighten(cells uint64) uint64 { return cells | cells<<8 | cells>>8 }

func step(cells, room, diagonal uint64) uint64 {
	wide := Widen(cells)
	return (wide | Heighten(cells|wide&diagonal)) & room
}

func spreadTiles(cells, rooms []uint64, diagonal uint64) {
	for i, room := range rooms {
		got := cells[i] & room
		if got != 0 && room == allCells {
			got = allCells
		}
		for before := uint64(0); got != before && got != room; {
			before = step(got, room, diagonal)
			got = step(before, room, diagonal)
		}
		cells[i] = got
	}
}

// SpreadStraight returns the cells of room that some of them reach. It crosses the tile in
// three steps, which suits straight corridors.
func SpreadStraight(cells, room, diagonal uint64) uint64 {
	for {
		// Each shift is twice as long as the last, and passes only where all between is free.
		if (cells<<8|cells>>8)&room&^cells != 0 {
			two := room & (room >> 8)
			four := two & (two >> 16)
			down, up := cells|cells<<8&room, cells|cells>>8&room
			down, up = down|down<<16&(two<<8), up|up>>16&two
			cells = down | down<<32&(four<<24) | up | up>>32&four
		} else {
			two := room & (room >> 1 &^ EastColumn)
			three := two & (two >> 1)
			five := three & (three >> 2)
			east, west := cells|cells&two<<1, cells|cells>>1&two
			east, west = east|east&three<<2, west|west>>2&three
			cells = east | east&five<<4 | west | west>>4&five
		}
		next := step(cells, room, diagonal)
		if next == cells {
			return cells
		}
		cells = next
	}
}
