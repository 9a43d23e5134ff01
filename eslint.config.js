import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'test/**', '*.config.{js,ts}'];
const KERNELS = ['**/kernel/simd/**'];
const ENGINE_DEPENDENT_MATHS =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot';

export default defineConfig(
  { ignores: ['**/dist', 'api-reference', '.cache', '**/*.wasm.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, ...KERNELS],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
      'max-lines': ['error', { max: 400, skipBlankLines: true, skipComments: true }],
    },
  },
  {
    // Simulation code must give the same bits in every engine, on every run.
    files: ['src/**/*.ts'],
    ignores: ['src/hosts/**', 'src/cli/**', 'src/check/**', 'src/scene/looks/canvas/**', ...TESTS],
    rules: {
      'no-restricted-properties': [
        'error',
        ...ENGINE_DEPENDENT_MATHS.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: 'Engines differ in the last bit. Use core/math/scalar.',
        })),
        {
          object: 'Math',
          property: 'random',
          message: 'Use a named stream from core/math/random.',
        },
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(BinaryExpression[operator="**"], AssignmentExpression[operator="**="])',
          message: 'Engines differ in the last bit. Multiply, or use pow from core/math/scalar.',
        },
      ],
      'no-restricted-globals': [
        'error',
        ...'Date performance process crypto setTimeout setInterval requestAnimationFrame'
          .split(' ')
          .map((name) => ({ name, message: 'Only hosts touch wall clocks and the machine.' })),
      ],
    },
  },
);
