package human

import "iter"

// Causes gathers names by what befell them, so that a message gives each cause once.
type Causes struct {
	order []string
	names map[string][]string
}

// Add puts a name under a cause.
func (c *Causes) Add(cause, name string) {
	if c.names == nil {
		c.names = map[string][]string{}
	}
	if c.names[cause] == nil {
		c.order = append(c.order, cause)
	}
	c.names[cause] = append(c.names[cause], name)
}

// All yields each cause in the order in which they came, with its names as [Listed] gives them.
func (c *Causes) All() iter.Seq2[string, string] {
	return func(yield func(cause, names string) bool) {
		for _, cause := range c.order {
			if !yield(cause, Listed(c.names[cause])) {
				return
			}
		}
	}
}
