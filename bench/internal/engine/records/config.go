package records

import (
	"maps"
	"slices"
	"strings"
)

// MaxConfigKeys is the most configuration keys that a result may come under.
const MaxConfigKeys = 100

// MachineKeys are the configuration keys by which package testing describes a machine.
var MachineKeys = []string{"cpu", "goos", "goarch"}

// Config is the "key: value" lines that a benchmark came under, but for pkg and RunKey.
type Config map[string]string

// Describe returns those of the keys that are set, with their values.
func (c Config) Describe(keys []string) string {
	var parts []string
	for _, key := range keys {
		if c[key] != "" {
			parts = append(parts, key+": "+c[key])
		}
	}
	return strings.Join(parts, ", ")
}

// Title adds to a name what [Config.Describe] says.
func (c Config) Title(name string, keys []string) string {
	if described := c.Describe(keys); described != "" {
		return strings.TrimSpace(name + " [" + described + "]")
	}
	return name
}

// varyingKeys returns the keys that tell two benchmarks of one name apart, or two machines.
func varyingKeys(f *File) []string {
	first, varying := map[Name]Config{}, map[string]bool{}
	for _, b := range f.Benchmarks {
		name := Name{b.Package, b.Name}
		if first[name] == nil {
			first[name] = b.Config
		}
		for _, config := range []Config{first[name], b.Config} {
			for key := range config {
				if first[name][key] != b.Config[key] || len(f.Config[key]) > 1 && slices.Contains(MachineKeys, key) {
					varying[key] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(varying))
}
