; What test scripts may use, in any version of GIMP.

(define answers '())

; Hands a number, string, boolean, list or vector to the test.
(define (say key value) (set! answers (cons (list key value) answers)))

(define (write-json value port)
  (cond ((boolean? value) (display (if value "true" "false") port))
        ((vector? value) (write-json (vector->list value) port))
        ((list? value)
         (display "[" port)
         (let next ((rest value))
           (when (pair? rest)
             (write-json (car rest) port)
             (if (pair? (cdr rest)) (display "," port))
             (next (cdr rest))))
         (display "]" port))
        (else (write value port))))

(define (write-answers path)
  (let ((port (open-output-file path)))
    (write-json (reverse answers) port)
    (close-output-port port)))

; (dye "bake" image layer "out" "") runs a Spritedye procedure and gives what it returns.
(define (dye command image layer . arguments)
  (car (apply (eval (string->symbol (string-append "plug-in-spritedye-" command)))
              RUN-NONINTERACTIVE image (drawables layer) arguments)))

; Runs a procedure that should fail, and gives its message, or #f if it succeeds.
(define (error-of procedure)
  (let* ((hook *error-hook*)
         (message (call/cc (lambda (leave)
                             (set! *error-hook* (lambda (text . details) (leave text)))
                             (procedure)
                             #f))))
    (set! *error-hook* hook)
    message))
(define (dye-error . call) (error-of (lambda () (apply dye call))))

(define (true? value) (or (eqv? value #t) (eqv? value TRUE)))
(define (dirty? image) (true? (car (gimp-image-is-dirty image))))
(define (name-of item) (car (gimp-item-get-name item)))
(define (image-of item) (car (gimp-item-get-image item)))
(define (layer-named image name) (car (gimp-image-get-layer-by-name image name)))
(define (top image) (car (layers image)))

; From the top down, (NAME VISIBLE) for a layer and (NAME VISIBLE (...)) for a group.
(define (tree image)
  (define (describe item)
    (append (list (name-of item) (true? (car (gimp-item-get-visible item))))
            (if (true? (car (gimp-item-is-group item))) (list (map describe (children item))) '())))
  (map describe (layers image)))

(define (load-image path)
  (let ((image (load-file path)))
    (gimp-image-clean-all image)
    image))

(define (new-image width height) (car (gimp-image-new width height RGB)))

; Puts a file on top of the image, or of a group in it.
(define (add-layer image path name . group)
  (let ((layer (load-layer image path)))
    (gimp-image-insert-layer image layer (if (pair? group) (car group) -1) 0)
    (gimp-image-reorder-item image layer (if (pair? group) (car group) -1) 0)
    (gimp-item-set-name layer name)
    layer))

(define (add-group image name)
  (let ((group (new-group image)))
    (gimp-image-insert-layer image group -1 0)
    (gimp-image-reorder-item image group -1 0)
    (gimp-item-set-name group name)
    group))

(define (store-recipe image text)
  (gimp-image-attach-parasite image (list "spritedye-recipe" 1 text)))
(define (stored-recipe image) (caddr (car (gimp-image-get-parasite image "spritedye-recipe"))))

; Writes the layer that (make-layer COPY) gives for an RGB copy of the image, as an 8-bit PNG.
(define (save-from-copy image make-layer path)
  (let ((copy (car (gimp-image-duplicate image))))
    (gimp-selection-none copy)
    (if (not (true? (car (gimp-drawable-is-rgb (top copy))))) (gimp-image-convert-rgb copy))
    (let ((old (layers copy))
          (layer (make-layer copy)))
      (gimp-image-insert-layer copy layer -1 0)
      (gimp-image-reorder-item copy layer -1 0)
      (for-each (lambda (item) (gimp-image-remove-layer copy item)) old)
      (gimp-layer-add-alpha layer)
      (gimp-layer-resize-to-image-size layer)
      (if (not (= (car (gimp-image-get-precision copy)) PRECISION-U8-NON-LINEAR))
          (gimp-image-convert-precision copy PRECISION-U8-NON-LINEAR))
      (export-png copy path)
      (gimp-image-delete copy))))

; What GIMP shows of the image.
(define (save-visible image path)
  (save-from-copy image (lambda (copy) (car (gimp-layer-new-from-visible copy copy "saved"))) path))

; A layer's own pixels, at their place on the canvas, without its mask, opacity or mode.
(define (save-layer layer path)
  (save-from-copy
   (image-of layer)
   (lambda (copy)
     (let ((own (car (gimp-layer-new-from-drawable (layer-named copy (name-of layer)) copy))))
       (if (>= (car (gimp-layer-get-mask own)) 0) (gimp-layer-remove-mask own MASK-DISCARD))
       (gimp-item-set-visible own TRUE)
       (gimp-layer-set-opacity own 100)
       (gimp-layer-set-mode own LAYER-MODE-NORMAL)
       own))
   path))
