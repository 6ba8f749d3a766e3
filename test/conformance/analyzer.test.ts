import { JUDGES } from '@nandpack/check'
import { expect, test } from 'vitest'
import { verdictsOn } from '../../packages/check/src/tool/fixtures/verdicts.ts'
import { COURSE_DIR, courseFiles } from '../support/course.ts'

test.skipIf(!COURSE_DIR).each(['ArrayTest', 'ExpressionLessSquare', 'Square'])(
  "an analyzer that writes the course's XML for %s passes",
  async (name) => {
    const files = courseFiles(`10/${name}`)
    const copy = (stem: string) => ({
      [`${stem}.xml`]: files[`${stem}.xml`],
      [`${stem}T.xml`]: files[`${stem}T.xml`],
    })
    const programs = [{ name, path: name, files }]
    expect(await verdictsOn(await JUDGES.analyzer(), copy, { programs })).toMatchObject([
      { passed: true },
    ])
  },
)
