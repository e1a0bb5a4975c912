package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/table"
)

func (a *app) rankCommand() *cobra.Command {
	var flags projectFlags
	var col string
	cmd := &cobra.Command{
		Use:                   "rank [PACKAGE...] [flags] [-- GO-TEST-FLAG...]",
		Short:                 "Rank the competing variants of the benchmarks in any Go package",
		Example:               "  gridlab rank ./sorts --bench Sort --col /algo",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			packages, goTest := splitAtDash(cmd, args)
			flags.Destination = a.destination(flags.dir, "rank-")
			return a.withProject(&flags, packages, goTest, func(ctx context.Context, p *project.Project) error {
				scheme := catalog.Scheme(a.problems).WithCol(cmp.Or(col, table.AutoCol))
				folder, stopped := p.Rank(ctx, scheme)
				if folder == nil {
					return stopped
				}
				return a.conclude(folder, flags.format, stopped)
			})
		},
	}
	flags.add(cmd)
	flags.noCountFlag(cmd)
	colFlag(cmd, &col, "/impl, or else the last part")
	return cmd
}
